/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * The WQEs, CQEs, shadow area and doorbells of an E810. Each ring is made of quanta, of four little-endian
 * words. A quantum's last bit says that it is valid: 1 on the first lap of a ring, and 0 on the next.
 */
#ifndef SOFT_NIC_IRDMA_FORMATS_H
#define SOFT_NIC_IRDMA_FORMATS_H

#include <linux/types.h>

#include "core/verbs.h"

enum {
	IRDMA_PAGE = 4096, /* whatever the CPU's is */
	IRDMA_SHADOW_SIZE = 64,
	IRDMA_CHUNK = 8, /* quanta of an SQ. No WQE lies in two chunks */
	IRDMA_MAX_QUANTA = 1 << 15, /* of an SQ or an RQ */
	IRDMA_SQ_RESERVED = 258, /* quanta that are always free */
	IRDMA_RQ_RESERVED = 1,
	IRDMA_MIN_WQES = 8,
	IRDMA_MIN_CQ_SIZE = 4,
	IRDMA_MAX_CQ_SIZE = (1 << 20) - 1,
	IRDMA_MAX_FRAGMENTS = 13,
	IRDMA_MAX_INLINE = 101,
};

struct irdma_quantum {
	__le64 words[4];
};

enum { IRDMA_VALID_BYTE = sizeof(struct irdma_quantum) - 1, IRDMA_VALID_IN_BYTE = 0x80 };

#define IRDMA_BITS(high, low) ((UINT64_MAX >> (63 - (high))) & (UINT64_MAX << (low)))
#define IRDMA_BIT(bit) (UINT64_C(1) << (bit))
#define IRDMA_VALID IRDMA_BIT(63)

static inline uint32_t irdma_get(uint64_t word, uint64_t field)
{
	return (uint32_t)((word & field) / (field & -field));
}

static inline uint64_t irdma_put(uint64_t field, uint32_t value)
{
	return value * (field & -field) & field;
}

/*
 * A WQE's first quantum has a fragment, a word for the remote side, and the header. Each other quantum has
 * two more fragments. A fragment is an address, and then a word of these fields and a valid bit.
 * Immediate data takes the place of the first fragment.
 */
enum { IRDMA_REMOTE_WORD = 2, IRDMA_HEADER_WORD = 3 };

#define IRDMA_FRAGMENT_STAG IRDMA_BITS(31, 0)
#define IRDMA_FRAGMENT_LENGTH IRDMA_BITS(62, 32)

/* Inline data starts in the second word, and goes on in all but the last byte of each other quantum. */
enum { IRDMA_INLINE_IN_FIRST = 8, IRDMA_INLINE_IN_OTHERS = IRDMA_VALID_BYTE };

#define IRDMA_REMOTE_QKEY IRDMA_BITS(31, 0)
#define IRDMA_REMOTE_QPN IRDMA_BITS(55, 32)

/* The header. That of a receive has only the count of fragments. */
#define IRDMA_WQE_REMOTE_STAG IRDMA_BITS(31, 0)
#define IRDMA_WQE_AH IRDMA_BITS(16, 0)
#define IRDMA_WQE_OPCODE IRDMA_BITS(37, 32)
#define IRDMA_WQE_MORE_FRAGMENTS IRDMA_BITS(41, 38)
#define IRDMA_WQE_IMMEDIATE IRDMA_BIT(47)
#define IRDMA_WQE_INLINE_LENGTH IRDMA_BITS(55, 48)
#define IRDMA_WQE_INLINE IRDMA_BIT(57)
#define IRDMA_WQE_READ_FENCE IRDMA_BIT(60)
#define IRDMA_WQE_LOCAL_FENCE IRDMA_BIT(61)
#define IRDMA_WQE_SIGNALED IRDMA_BIT(62)

/* A bind's words are the MW's address, the two STags, its length, and a header with these fields. */
#define IRDMA_BIND_MW_STAG IRDMA_BITS(31, 0)
#define IRDMA_BIND_MR_STAG IRDMA_BITS(63, 32)
#define IRDMA_BIND_REMOTE_READ IRDMA_BIT(50)
#define IRDMA_BIND_REMOTE_WRITE IRDMA_BIT(51)
#define IRDMA_BIND_VA_BASED IRDMA_BIT(53)
#define IRDMA_BIND_TYPE_1 IRDMA_BIT(54)

enum irdma_opcode {
	IRDMA_OP_WRITE = 0x00,
	IRDMA_OP_READ = 0x01,
	IRDMA_OP_SEND = 0x03,
	IRDMA_OP_SEND_INV = 0x04,
	IRDMA_OP_SEND_SOLICITED = 0x05,
	IRDMA_OP_SEND_SOLICITED_INV = 0x06,
	IRDMA_OP_BIND_MW = 0x08,
	IRDMA_OP_LOCAL_INV = 0x0a,
	IRDMA_OP_NOP = 0x0c,
	IRDMA_OP_WRITE_SOLICITED = 0x0d,
};

/* A CQE's words are the length, the provider's name for the QP, these two fields, and the status. */
#define IRDMA_CQE_STAG_OR_SOURCE IRDMA_BITS(31, 0)
#define IRDMA_CQE_QPN IRDMA_BITS(55, 32)

#define IRDMA_CQE_MINOR_ERROR IRDMA_BITS(15, 0)
#define IRDMA_CQE_MAJOR_ERROR IRDMA_BITS(31, 16)
#define IRDMA_CQE_WQE_INDEX IRDMA_BITS(46, 32) /* in quanta */
#define IRDMA_CQE_EXTENDED IRDMA_BIT(50)
#define IRDMA_CQE_INVALIDATED_OR_IPV4 IRDMA_BIT(53)
#define IRDMA_CQE_SOLICITED IRDMA_BIT(54)
#define IRDMA_CQE_ERROR IRDMA_BIT(55)
#define IRDMA_CQE_OPCODE IRDMA_BITS(61, 56) /* the WQE's; or for a receive, the last packet's */
#define IRDMA_CQE_SQ IRDMA_BIT(62)

/* In the last word of an extended CQE's second quantum. The first word has the immediate data. */
#define IRDMA_CQE_HAS_IMMEDIATE IRDMA_BIT(62)
#define IRDMA_CQE_HAS_SOURCE_MAC IRDMA_BIT(61)

enum { IRDMA_MAJOR_FLUSH = 1 };

enum irdma_flush_code {
	IRDMA_FLUSH_GENERAL = 1,
	IRDMA_FLUSH_PROTECTION,
	IRDMA_FLUSH_REMOTE_ACCESS,
	IRDMA_FLUSH_QP_OPERATION,
	IRDMA_FLUSH_REMOTE_OPERATION,
	IRDMA_FLUSH_LENGTH,
	IRDMA_FLUSH_FATAL,
	IRDMA_FLUSH_RETRIES,
	IRDMA_FLUSH_MW_BIND,
	IRDMA_FLUSH_INVALID_REQUEST,
	IRDMA_FLUSH_RNR_RETRIES,
};

/* The 32-bit words of a CQ's shadow area, and the fields of the second. */
enum { IRDMA_SHADOW_CONSUMER = 0, IRDMA_SHADOW_ARMING = 8 };

#define IRDMA_ARMING_RINGS_RETIRED IRDMA_BITS(13, 0)
#define IRDMA_ARMING_NEXT IRDMA_BIT(14)
#define IRDMA_ARMING_SOLICITED IRDMA_BIT(15)
#define IRDMA_ARMING_SEQUENCE IRDMA_BITS(17, 16)

/* The 32-bit registers of a context's page. One takes a QP's number, and the other a CQ's. */
enum irdma_doorbell { IRDMA_SQ_DOORBELL, IRDMA_CQ_DOORBELL, IRDMA_DOORBELLS };
enum { IRDMA_DOORBELL_STRIDE = 16 }; /* in registers */

#endif
