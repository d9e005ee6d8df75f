# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# With clang and -fsanitize=fuzzer-no-link in CMAKE_C_FLAGS. Each test is a seeded run: a short one,
# unless TEST_FULL is set when the build is configured.
if(NOT CMAKE_C_FLAGS MATCHES "fuzzer-no-link")
	return()
endif()

function(set_run name)
	if(NOT "$ENV{TEST_FULL}" STREQUAL "")
		set(run -seed=1 -max_total_time=120 PARENT_SCOPE)
	elseif(name STREQUAL "device_xrc") # each input makes and maps a file
		set(run -seed=1 -runs=1000 PARENT_SCOPE)
	elseif(name MATCHES "^device_(faults|packets)$")
		set(run -seed=1 -runs=15000 PARENT_SCOPE)
	elseif(name MATCHES "^(coherence|device_.*|targets)$") # each input costs many system calls
		set(run -seed=1 -runs=5000 PARENT_SCOPE)
	elseif(name STREQUAL "log") # each line is tried against every rule
		set(run -seed=1 -runs=5000 PARENT_SCOPE)
	else()
		set(run -seed=1 -runs=15000 PARENT_SCOPE)
	endif()
endfunction()

function(fuzzer name library)
	add_executable(fuzz_${name} ${name}.c)
	target_link_libraries(fuzz_${name} PRIVATE ${library} -fsanitize=fuzzer)
	set_run(${name})
	add_test(NAME fuzz/${name} COMMAND fuzz_${name} ${run} -max_len=600 -len_control=0 -close_fd_mask=2
		"-dict=${CMAKE_CURRENT_SOURCE_DIR}/words.dict")
endfunction()

foreach(name canonical ini log patch tap)
	fuzzer(${name} verbshim_command)
endforeach()
target_compile_definitions(fuzz_log PRIVATE "ROOT=\"${PROJECT_SOURCE_DIR}\"")
foreach(name netlink refusal)
	fuzzer(${name} adapters_inside)
endforeach()
fuzzer(coherence verbshim)
target_include_directories(fuzz_coherence PRIVATE ../../compat)
target_compile_definitions(fuzz_coherence PRIVATE _GNU_SOURCE)
fuzzer(peer verbshim)
foreach(name endpoint message outcomes protocol)
	target_sources(fuzz_peer PRIVATE ../conformance/peer/${name}.c)
endforeach()
target_include_directories(fuzz_peer PRIVATE $<TARGET_PROPERTY:conformance_harness,INCLUDE_DIRECTORIES>)
target_compile_definitions(fuzz_peer PRIVATE _GNU_SOURCE)
file(GLOB sources CONFIGURE_DEPENDS device_*.c)
foreach(source ${sources})
	get_filename_component(name "${source}" NAME_WE)
	fuzzer(${name} verbshim)
	looks_inside_device(fuzz_${name})
endforeach()
target_sources(fuzz_device_capture PRIVATE ../../providers/soft/run/crc.c ../../providers/soft/run/frames.c)

# A script gives each of these its first inputs.
foreach(name elf targets)
	add_executable(fuzz_${name} ${name}.c)
	target_link_libraries(fuzz_${name} PRIVATE verbshim_command -fsanitize=fuzzer)
	set_run(${name})
	add_test(NAME fuzz/${name} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh" $<TARGET_FILE:fuzz_${name}>
		${run} "-artifact_prefix=${CMAKE_CURRENT_BINARY_DIR}/")
	set_tests_properties(fuzz/${name} PROPERTIES
		ENVIRONMENT "ROOT=${PROJECT_SOURCE_DIR};BUILD=${PROJECT_BINARY_DIR}")
endforeach()
target_link_options(fuzz_targets PRIVATE -Wl,--wrap=data_root)

add_executable(fuzz_executable executable.c ../../providers/soft/interpose/carry.c
	../../providers/soft/interpose/executable.c)
target_compile_definitions(fuzz_executable PRIVATE _GNU_SOURCE _FILE_OFFSET_BITS=64)
target_include_directories(fuzz_executable PRIVATE ../../providers/soft)
target_link_libraries(fuzz_executable PRIVATE -fsanitize=fuzzer)
set_run(executable)
add_test(NAME fuzz/executable COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/elf.sh" $<TARGET_FILE:fuzz_executable>
	${run} "-artifact_prefix=${CMAKE_CURRENT_BINARY_DIR}/")
set_tests_properties(fuzz/executable PROPERTIES
	ENVIRONMENT "ROOT=${PROJECT_SOURCE_DIR};BUILD=${PROJECT_BINARY_DIR}")
