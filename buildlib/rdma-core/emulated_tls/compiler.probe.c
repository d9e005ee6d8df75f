// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
int *probe(void);

int *probe(void)
{
	static __thread int variable;

	return &variable;
}
