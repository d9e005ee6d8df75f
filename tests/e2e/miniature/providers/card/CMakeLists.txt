# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
provider(card)
target_sources(card-rdmav1 PRIVATE card.c)
