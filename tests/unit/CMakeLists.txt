# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# The shim's tests. They use the standard names, so one body tests libc's function where there is
# one and ours elsewhere. They run here under ctest, and on each target in the matrix.

add_library(unit_support STATIC support.c)
target_compile_definitions(unit_support PUBLIC _GNU_SOURCE)
target_include_directories(unit_support PUBLIC .)
target_link_libraries(unit_support PUBLIC verbshim cmocka ${CMAKE_DL_LIBS})

function(unit_test name source)
	add_executable(test_${name} ${source})
	target_link_libraries(test_${name} PRIVATE unit_support)
	add_test(NAME unit/${name} COMMAND test_${name})
endfunction()

foreach(name atomics barrier basename coherence cond_clock fopen_cloexec getauxval getrandom mmio
	spinlock thread_affinity thread_local thread_name)
	unit_test(${name} ${name}.c)
endforeach()
target_include_directories(test_coherence PRIVATE ../../compat)

unit_test(vshim_spinlock spinlock.c)
target_compile_definitions(test_vshim_spinlock PRIVATE TEST_VSHIM_SPINLOCK)
