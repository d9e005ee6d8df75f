# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# Ordinary programs of this machine's rdma-core, which e2e/stress_*.sh run.
foreach(name acks all_to_all host_calls kills lossy sequences threads)
	add_executable(stress_${name} ${name}.c)
	target_compile_definitions(stress_${name} PRIVATE _GNU_SOURCE)
	target_include_directories(stress_${name} PRIVATE ../adapters)
	target_link_libraries(stress_${name} PRIVATE ibverbs)
endforeach()
target_link_libraries(stress_kills PRIVATE rdmacm rt)
target_link_libraries(stress_lossy PRIVATE rdmacm)
target_link_libraries(stress_host_calls PRIVATE rt)
target_sources(stress_sequences PRIVATE transcript.c)
