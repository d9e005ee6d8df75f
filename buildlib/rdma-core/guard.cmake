# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# Fault: ours. The providers that barriers.cmake unlocks corrupt data where DMA is not coherent, so
# they, and no others, must ask before they open a device.

# Sorts the directories that CMakeLists.txt adds by name: into HARDWARE where that depends on
# HAVE_COHERENT_DMA, and otherwise into OTHERS.
function(vshim_sort_directories hardware others)
	file(READ "${PROJECT_SOURCE_DIR}/CMakeLists.txt" text)
	string(REGEX REPLACE "#[^\n]*" "" text "${text}")
	string(REGEX MATCHALL "\n[ \t]*(if|elseif|endif|add_subdirectory)[ \t]*\\([^);]*" commands
		"${text}")
	set(depth 0) # of if(), counted from the outermost that asks
	set(inside "")
	set(outside "")
	foreach(command IN LISTS commands)
		string(REGEX REPLACE "[ \t\r\n\"]" "" command "${command}")
		if(command MATCHES "^add_subdirectory\\((.*[^/])/?$")
			if(depth)
				list(APPEND inside "${CMAKE_MATCH_1}")
			else()
				list(APPEND outside "${CMAKE_MATCH_1}")
			endif()
		elseif(NOT depth AND command MATCHES "^(else)?if.*HAVE_COHERENT_DMA")
			set(depth 1)
		elseif(depth AND command MATCHES "^if")
			math(EXPR depth "${depth} + 1")
		elseif(depth AND command MATCHES "^endif")
			math(EXPR depth "${depth} - 1")
		endif()
	endforeach()
	set(${hardware} "${inside}" PARENT_SCOPE)
	set(${others} "${outside}" PARENT_SCOPE)
endfunction()

# Sets RESULT to the providers that were unlocked. One that can't be placed is never let through.
function(vshim_unlocked_providers result)
	vshim_sort_directories(hardware others)
	get_property(added DIRECTORY PROPERTY SUBDIRECTORIES)
	set(found "")
	foreach(path IN LISTS added)
		file(RELATIVE_PATH directory "${PROJECT_SOURCE_DIR}" "${path}")
		if(NOT directory MATCHES "^providers/[^/]+$" OR directory IN_LIST others)
			continue()
		endif()
		if(NOT directory IN_LIST hardware)
			vshim_cannot_apply(guard "CMakeLists.txt does not add ${directory} by name, so "
				"whether it needs coherent DMA can't be told.")
		endif()
		list(APPEND found "${directory}")
	endforeach()
	if(NOT found)
		vshim_cannot_apply(guard "CMakeLists.txt adds no provider under HAVE_COHERENT_DMA, so "
			"those that need coherent DMA can't be told apart.")
	endif()
	set(${result} "${found}" PARENT_SCOPE)
endfunction()

function(vshim_guard_providers)
	vshim_unlocked_providers(directories)
	vshim_source_mentions(has_hook "_verbs_init_and_alloc_context\\(" "libibverbs/driver.h")
	foreach(directory IN LISTS directories)
		vshim_source_mentions(uses_hook "verbs_init_and_alloc_context\\(" "${directory}/*.c")
		if(NOT has_hook OR NOT uses_hook)
			vshim_cannot_apply(guard "${directory} does not open devices through "
				"_verbs_init_and_alloc_context(), where coherence is checked.")
		endif()
		foreach(headers "${VSHIM_FIXES}/guard" "${VSHIM_ROOT}/providers/guard/include")
			vshim_put_headers_first("${headers}" "${PROJECT_SOURCE_DIR}/${directory}")
		endforeach()
	endforeach()

	list(LENGTH directories count)
	target_sources(verbshim_objects PRIVATE "${VSHIM_ROOT}/providers/guard/guard.c")
	target_include_directories(verbshim_objects PRIVATE "${VSHIM_ROOT}/providers/guard/include")
	vshim_supplied("a DMA coherence check in ${count} hardware providers")
endfunction()

if(VSHIM_UNLOCKS_PROVIDERS)
	cmake_language(DEFER CALL vshim_guard_providers)
endif()
