# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# cmake -DARCHIVE=... -DWRAPS=... -DNM=... -P wraps.cmake
#
# Writes the linker's options for a static program: a --wrap for each interposer in the archive's symbol table.
cmake_minimum_required(VERSION 3.19)

execute_process(COMMAND "${NM}" -gP --defined-only "${ARCHIVE}" OUTPUT_VARIABLE table
	COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "\n__wrap_[A-Za-z0-9_]+" wraps "${table}")
list(TRANSFORM wraps REPLACE "^\n__wrap_(.*)" "-Wl,--wrap=\\1\n")
file(WRITE "${WRAPS}" "-Wl,--gc-sections,--undefined=__wrap_open,--undefined=__wrap_write,--undefined=malloc_usable_size\n" ${wraps})
