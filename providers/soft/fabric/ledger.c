// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "fabric/ledger.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/log.h"

enum { FIRST_CHUNK_SLOTS = LEDGER_FIRST_CHUNK / sizeof(struct resource), LEDGER_BLOCK = 4096 };

uint32_t pid_namespace(void)
{
	struct stat status;

	return stat("/proc/self/ns/pid", &status) ? 0 : (uint32_t)status.st_ino;
}

static int ledger_open_file(const struct ledger *ledger, int flags)
{
	char name[sizeof(LEDGER_FILE) + 8];

	snprintf(name, sizeof(name), LEDGER_FILE, ledger->machine, ledger->node);
	return openat(fd_number(ledger->dir), name, O_RDWR | O_NOFOLLOW | O_CLOEXEC | flags, 0600);
}

/* Each block is written before it is mapped, so a full disk is an error here and never a SIGBUS. */
static int ledger_map(struct ledger *ledger, int fd, struct mapping *mapping, uint32_t start,
		      uint32_t size)
{
	if (!file_size_is_allowed((uint64_t)start + size + LEDGER_BLOCK))
		return EFBIG;
	for (uint32_t at = start; at < start + size; at += LEDGER_BLOCK) {
		uint8_t block[LEDGER_BLOCK] = { 0 };
		ssize_t written = pread(fd, block, sizeof(block), at) < 0 ?
					  -1 :
					  pwrite(fd, block, sizeof(block), at);

		if (written != sizeof(block))
			return written < 0 ? errno : ENOSPC;
	}
	return shm_map(ledger->host, mapping, fd, start, size);
}

static void ledger_give_up(struct ledger *ledger, int error)
{
	ledger->is_full = true;
	log_error("`rdma` and sysfs will miss some of this process's resources or counts: %s",
		  strerror(error));
}

static void ledger_set_slots(struct ledger *ledger, uint32_t slots)
{
	struct ledger_header *header = ledger->counters.start;

	ledger->slots = slots;
	STORE(header->slots, htole32(slots), RELEASE);
}

/* Whoever may take the node's number next must be able to write the file, so it gets the mode of the locks. */
static int ledger_take_file(struct ledger *ledger, const struct claims *claims, uint8_t devices)
{
	size_t size = offsetof(struct ledger_counters, rows) +
		      (size_t)devices * ENDPOINTS * sizeof(struct counter_row);
	int fd = ledger_open_file(ledger, O_CREAT | O_EXCL), error;
	struct stat status;

	if (fd >= 0 && !fstat(fd_number(claims->file), &status))
		fchmod(fd, status.st_mode & 0666);
	if (fd < 0 && (errno != EEXIST || (fd = ledger_open_file(ledger, 0)) < 0))
		return errno;
	error = lseek(fd, 0, SEEK_END) > LEDGER_RECORDS_AT && ftruncate(fd, LEDGER_RECORDS_AT) ?
			errno :
			ledger_map(ledger, fd, &ledger->counters, 0, (uint32_t)size);
	close(fd);
	return error;
}

void ledger_open(struct ledger *ledger, struct private_fd *dir, const struct claims *claims,
		 uint8_t devices)
{
	struct ledger_header *header;
	int error;

	ledger->host = dir->host;
	ledger->dir = dir;
	ledger->node = claims->node;
	ledger->machine = claims->machine;
	ledger->is_full = false;
	host_lock_to_open(ledger->host);
	error = ledger_take_file(ledger, claims, devices);
	host_unlock_after_open(ledger->host);
	if (error) {
		ledger_give_up(ledger, error);
		return;
	}
	header = ledger->counters.start;
	header->pid = htole32((uint32_t)getpid());
	header->pid_namespace = htole32(pid_namespace());
	ledger_set_slots(ledger, 1);
	STORE(header->incarnation, htole32(claims->incarnation), RELEASE);
}

void ledger_close(struct ledger *ledger)
{
	if (!ledger->counters.start)
		return;
	ledger_set_slots(ledger, 0);
	host_lock(ledger->host);
	shm_unmap(&ledger->counters);
	while (ledger->chunk_count)
		shm_unmap(&ledger->chunks[--ledger->chunk_count]);
	host_unlock(ledger->host);
	ledger->first_free[false] = ledger->first_free[true] = 0;
}

static uint32_t first_slot_of_chunk(uint32_t chunk)
{
	return FIRST_CHUNK_SLOTS * ((1U << chunk) - 1);
}

static struct resource *ledger_record(const struct ledger *ledger, uint32_t slot)
{
	uint32_t chunk = 31 - (uint32_t)__builtin_clz(slot / FIRST_CHUNK_SLOTS + 1);

	return (struct resource *)ledger->chunks[chunk].start + (slot - first_slot_of_chunk(chunk));
}

static bool ledger_grow(struct ledger *ledger)
{
	uint32_t chunk = ledger->chunk_count,
		 start = LEDGER_RECORDS_AT + first_slot_of_chunk(chunk) * CACHE_LINE;
	int fd, error = ENOSPC;

	if (chunk < LEDGER_CHUNKS) {
		host_lock_to_open(ledger->host);
		fd = ledger_open_file(ledger, 0);
		error = fd < 0 ? errno :
				 ledger_map(ledger, fd, &ledger->chunks[chunk], start,
					    (uint32_t)LEDGER_FIRST_CHUNK << chunk);
		if (fd >= 0)
			close(fd);
		host_unlock_after_open(ledger->host);
	}
	if (error)
		ledger_give_up(ledger, error);
	ledger->chunk_count += !error;
	return !error;
}

static void ledger_free_slot(struct ledger *ledger, uint32_t slot, bool is_pair)
{
	struct resource *record = ledger_record(ledger, slot);

	STORE(record->type, RESOURCE_NONE, RELEASE);
	record->next_free = ledger->first_free[is_pair];
	ledger->first_free[is_pair] = slot;
}

/* Returns 0 if there is no room. */
static uint32_t ledger_new_slot(struct ledger *ledger, bool is_pair)
{
	uint32_t slot = ledger->slots + (is_pair && ledger->slots % 2), end = slot + 1 + is_pair;

	if (end > first_slot_of_chunk(ledger->chunk_count) &&
	    (ledger->is_full || !ledger_grow(ledger)))
		return 0;
	if (slot != ledger->slots)
		ledger_free_slot(ledger, ledger->slots, false);
	ledger_set_slots(ledger, end);
	return slot;
}

/* The list of free slots is in the file, and so is not trusted. */
void ledger_add(struct ledger *ledger, struct ledger_entry *entry, bool is_qp)
{
	uint32_t slot = ledger->first_free[is_qp];

	if (!ledger->counters.start)
		return;
	if (slot && slot < ledger->slots)
		ledger->first_free[is_qp] = ledger_record(ledger, slot)->next_free;
	else if (!(slot = ledger_new_slot(ledger, is_qp)))
		return;
	*entry = (struct ledger_entry){ ledger_record(ledger, slot), slot };
	*entry->record = (struct resource){ 0 };
}

void ledger_remove(struct ledger *ledger, struct ledger_entry *entry)
{
	if (entry->record)
		ledger_free_slot(ledger, entry->slot,
				 entry->record->type == RESOURCE_QP && !(entry->slot % 2));
	*entry = (struct ledger_entry){ 0 };
}
