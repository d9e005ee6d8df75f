// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "interpose/executable.h"

#include <elf.h>
#include <string.h>
#include <unistd.h>

#include "base/util.h"

enum { MAX_DYNAMIC_ENTRIES = 1024, MAX_SEARCHED_TEXT = 64 };

/* Reads through a small window, as most of what is wanted lies together. */
struct elf_reader {
	int fd;
	bool is_64, is_big_endian;
	uint64_t window_offset;
	size_t window_size;
	unsigned char window[768];
};

#define ELF_SIZE(reader, type) ((reader)->is_64 ? sizeof(Elf64_##type) : sizeof(Elf32_##type))
#define ELF_MEMBER(reader, at, type, member)                                                       \
	elf_number(reader, (at) + offsetof(type, member), sizeof(((type *)0)->member))
#define ELF_FIELD(reader, at, type, member)                                                        \
	((reader)->is_64 ? ELF_MEMBER(reader, at, Elf64_##type, member) :                          \
			   ELF_MEMBER(reader, at, Elf32_##type, member))

/* Returns NULL if the file ends sooner. */
static const unsigned char *elf_bytes(struct elf_reader *reader, uint64_t offset, size_t size)
{
	if (offset > INT64_MAX / 2)
		return NULL;
	if (offset < reader->window_offset ||
	    offset + size > reader->window_offset + reader->window_size) {
		ssize_t got =
			pread(reader->fd, reader->window, sizeof(reader->window), (off_t)offset);

		reader->window_offset = offset;
		reader->window_size = got > 0 ? (size_t)got : 0;
		if (reader->window_size < size)
			return NULL;
	}
	return reader->window + (offset - reader->window_offset);
}

/* What lies past the file's end is 0, which ends each of ELF's tables. */
static uint64_t elf_number(struct elf_reader *reader, uint64_t offset, size_t size)
{
	const unsigned char *bytes = elf_bytes(reader, offset, size);
	uint64_t number = 0;

	for (size_t i = 0; bytes && i < size; i++)
		number = number << 8 | bytes[reader->is_big_endian ? i : size - 1 - i];
	return number;
}

/* Returns the offset of the first program header of that type, or 0. A PT_LOAD must have the address. */
static uint64_t elf_find_segment(struct elf_reader *reader, uint32_t type, uint64_t address)
{
	uint64_t at = ELF_FIELD(reader, 0, Ehdr, e_phoff);

	for (uint64_t left = ELF_FIELD(reader, 0, Ehdr, e_phnum);
	     left && elf_bytes(reader, at, ELF_SIZE(reader, Phdr));
	     left--, at += ELF_SIZE(reader, Phdr))
		if (ELF_FIELD(reader, at, Phdr, p_type) == type &&
		    (type != PT_LOAD || address - ELF_FIELD(reader, at, Phdr, p_vaddr) <
						ELF_FIELD(reader, at, Phdr, p_filesz)))
			return at;
	return 0;
}

/* Returns the value of the next dynamic entry with that tag, and moves *index past it; or returns 0. */
static uint64_t elf_next_dynamic(struct elf_reader *reader, uint64_t table, size_t *index,
				 uint64_t wanted)
{
	while (*index < MAX_DYNAMIC_ENTRIES) {
		uint64_t at = table + (*index)++ * ELF_SIZE(reader, Dyn);
		uint64_t tag = ELF_FIELD(reader, at, Dyn, d_tag);

		if (tag == DT_NULL)
			break;
		if (tag == wanted)
			return ELF_FIELD(reader, at, Dyn, d_un);
	}
	return 0;
}

static uint32_t libc_of_soname(const unsigned char *soname)
{
	static const struct {
		char start[10];
		uint8_t length, libc;
	} sonames[] = { { "libc.so.6", 9, LIBC_GLIBC },
			{ "libc.so", 8, LIBC_MUSL },
			{ "libc.musl", 9, LIBC_MUSL },
			{ "libc.so.0", 9, LIBC_UCLIBC },
			{ "libc.so.1", 9, LIBC_UCLIBC } };

	for (size_t i = 0; soname && i < ARRAY_SIZE(sonames); i++)
		if (!memcmp(soname, sonames[i].start, sonames[i].length))
			return sonames[i].libc;
	return LIBC_UNKNOWN;
}

static uint32_t elf_libc(struct elf_reader *reader)
{
	uint64_t dynamic = elf_find_segment(reader, PT_DYNAMIC, 0), table, strings, load, name;
	uint32_t libc = LIBC_UNKNOWN;
	size_t index = 0;

	if (!dynamic)
		return LIBC_UNKNOWN;
	table = ELF_FIELD(reader, dynamic, Phdr, p_offset);
	strings = elf_next_dynamic(reader, table, &index, DT_STRTAB);
	load = elf_find_segment(reader, PT_LOAD, strings);
	if (!load)
		return LIBC_UNKNOWN;
	strings -= ELF_FIELD(reader, load, Phdr, p_vaddr);
	strings += ELF_FIELD(reader, load, Phdr, p_offset);
	for (index = 0; !libc && (name = elf_next_dynamic(reader, table, &index, DT_NEEDED));)
		libc = libc_of_soname(elf_bytes(reader, strings + name, sizeof("libc.so.6")));
	return libc;
}

bool vshim_soft_read_executable(int fd, struct executable *executable)
{
	struct elf_reader reader = { .fd = fd };
	const unsigned char *ident = elf_bytes(&reader, 0, sizeof(Elf32_Ehdr));
	uint64_t type;

	if (!ident || memcmp(ident, ELFMAG, SELFMAG) != 0)
		return false;
	reader.is_64 = ident[EI_CLASS] == ELFCLASS64;
	reader.is_big_endian = ident[EI_DATA] == ELFDATA2MSB;
	type = ELF_FIELD(&reader, 0, Ehdr, e_type);
	executable->abi = (uint32_t)ELF_FIELD(&reader, 0, Ehdr, e_machine) << 8 |
			  (uint32_t)reader.is_64 << 5 | (uint32_t)reader.is_big_endian << 4;
	executable->has_loader = elf_find_segment(&reader, PT_INTERP, 0);
	executable->abi |= elf_libc(&reader);
	return type == ET_EXEC || type == ET_DYN;
}

bool vshim_soft_file_has(int fd, const char *text)
{
	char chunk[2048];

	for (off_t at = 0;; at += (off_t)sizeof(chunk) - MAX_SEARCHED_TEXT) {
		ssize_t size = pread(fd, chunk, sizeof(chunk), at);

		if (size > 0 && memmem(chunk, (size_t)size, text, strlen(text)))
			return true;
		if (size < (ssize_t)sizeof(chunk))
			return false;
	}
}
