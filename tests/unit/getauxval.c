// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include <sys/auxv.h>
#include <unistd.h>

#include "support.h"

TEST(gives_the_kernels_values)
{
	assert_int_equal(getauxval(AT_PAGESZ), sysconf(_SC_PAGESIZE));
	assert_int_equal(getauxval(AT_PHENT), sizeof(long) == 8 ? 56 : 32);
}

TEST(unknown_type_is_enoent)
{
	errno = 0;
	assert_int_equal(getauxval(9999), 0);
#if defined(__GLIBC__) && !defined(__UCLIBC__) && __GLIBC__ == 2 && __GLIBC_MINOR__ < 19
	skip(); /* it set no errno yet */
#endif
	assert_int_equal(errno, ENOENT);
}

RUN_TESTS(cmocka_unit_test(gives_the_kernels_values), cmocka_unit_test(unknown_type_is_enoent))
