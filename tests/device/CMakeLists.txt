# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# What the software device promises beyond the specification, as cases of the conformance suite's
# harness. e2e/device.sh runs them.
add_executable(device_cases cards.c datagrams.c descriptors.c engines.c event_threads.c faults.c forks.c guests.c limits.c
	peers.c pinned_rings.c pinning.c programs.c remote.c)
target_link_libraries(device_cases PRIVATE conformance_harness ${CMAKE_DL_LIBS})

# pinning.c registers this library's data, and unloads it.
add_library(loaded_buffer MODULE loaded_buffer.c)
add_dependencies(device_cases loaded_buffer)
set_source_files_properties(pinning.c PROPERTIES COMPILE_DEFINITIONS "LOADED_BUFFER=\"$<TARGET_FILE:loaded_buffer>\"")

# engines.c has a madvise() for the device to call.
target_link_options(device_cases PRIVATE -Wl,--export-dynamic)

# These need an InfiniBand link. e2e/link_infiniband.sh runs them.
add_executable(infiniband_cases infiniband.c)
target_link_libraries(infiniband_cases PRIVATE conformance_harness)

# Each of these needs its own settings. e2e/device_ports.sh and e2e/device_settings.sh run them.
add_executable(port_cases gids.c mtu.c backlog.c settings.c)
target_link_libraries(port_cases PRIVATE conformance_harness)

# These need the siw model. e2e/nic_siw.sh runs them.
add_executable(siw_cases iwarp.c siw_rings.c)
target_link_libraries(siw_cases PRIVATE conformance_harness)
target_include_directories(siw_cases PRIVATE "${PROJECT_SOURCE_DIR}/providers/soft")

# e2e/device_queues.sh runs these.
add_executable(queue_cases buffers.c outstanding.c remote.c)
target_link_libraries(queue_cases PRIVATE conformance_harness)

# Each needs its own --fault. e2e/device_faults.sh runs them.
add_executable(recovery_cases recovery.c remote.c)
target_link_libraries(recovery_cases PRIVATE conformance_harness)

# e2e/device_admin.sh runs these, and e2e/device_admin_vm.sh runs rxe's on Soft-RoCE.
add_executable(admin_cases counters.c resources.c)
target_link_libraries(admin_cases PRIVATE conformance_harness)

# Each raises a finding, or comes close to one. e2e/findings.sh runs them.
add_executable(finding_cases findings.c)
target_link_libraries(finding_cases PRIVATE conformance_harness)

# Gives a test the device's own code and headers.
function(looks_inside_device target)
	target_link_libraries(${target} PRIVATE soft_objects verbshim)
	target_compile_definitions(${target} PRIVATE _GNU_SOURCE _FILE_OFFSET_BITS=64
		HAVE_RXE_AH_NUM=$<BOOL:${VSHIM_HAVE_RXE_AH_NUM}>)
	target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/providers/soft"
		"${CMAKE_CURRENT_FUNCTION_LIST_DIR}" "${PROJECT_SOURCE_DIR}/tests/adapters")
endfunction()

foreach(name heap progress timers)
	add_executable(rules_of_${name} rules_of_${name}.c)
	looks_inside_device(rules_of_${name})
	add_test(NAME device/${name} COMMAND rules_of_${name})
	set_tests_properties(device/${name} PROPERTIES TIMEOUT 60)
endforeach()
foreach(name clock_now responder_receive cm_receive cm_lose_link fabric_wait)
	target_link_options(rules_of_progress PRIVATE -Wl,--wrap=${name})
endforeach()
