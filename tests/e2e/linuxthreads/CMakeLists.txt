# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# The device, some of its own cases, and the suite's cases on threads, for a target.
cmake_minimum_required(VERSION 3.19)
project(linuxthreads LANGUAGES C)
add_subdirectory(../../.. verbshim)
set(sources device/guests.c device/peers.c device/remote.c conformance/process/threads.c)
list(TRANSFORM sources PREPEND ../../)
add_executable(guest_cases ${sources})
target_link_libraries(guest_cases PRIVATE conformance_harness)
