# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
find_package(PkgConfig REQUIRED)
pkg_check_modules(COMMAND_LIBS REQUIRED IMPORTED_TARGET
	glib-2.0>=2.68 inih jansson libdw libelf)

# sys/libarchive.c loads this one.
pkg_check_modules(LIBARCHIVE REQUIRED libarchive)

# All but main(), which tests link too.
add_library(verbshim_command STATIC
	audit/audit.c
	audit/distributions.c
	audit/history.c
	audit/json.c
	audit/needs.c
	audit/span.c
	audit/text.c
	build/binary.c
	build/build.c
	build/cmake_cache.c
	build/cmake_job.c
	build/compile.c
	build/glibc.c
	build/inputs.c
	build/installation.c
	build/libnl.c
	build/patch.c
	build/release.c
	build/source.c
	cmd/audit.c
	cmd/builds.c
	cmd/cache.c
	cmd/cc.c
	cmd/cmd.c
	cmd/compare.c
	cmd/conform.c
	cmd/doctor.c
	cmd/explain.c
	cmd/matrix.c
	cmd/merge.c
	cmd/run.c
	cmd/setup.c
	cmd/source.c
	cmd/targets.c
	cmd/vm.c
	compare/bisect.c
	compare/branches.c
	compare/canonical.c
	compare/changes.c
	compare/compare.c
	compare/git.c
	compare/history.c
	compare/listing.c
	compare/merged.c
	compare/needed.c
	compare/optional.c
	compare/own_build.c
	compare/pairing.c
	compare/products.c
	compare/regressions.c
	compare/remarks.c
	compare/rig.c
	compare/series.c
	compare/trial.c
	compare/working_copy.c
	conform/baseline.c
	conform/deviations.c
	conform/ends.c
	conform/excerpt.c
	conform/results.c
	diag/cues.c
	diag/diagnostic.c
	diag/lines.c
	diag/log.c
	diag/markers.c
	diag/prefix.c
	diag/probes.c
	diag/signs.c
	diag/summary.c
	diag/tag.c
	diag/tap.c
	diag/unflatten.c
	elf/count.c
	elf/image.c
	elf/layout.c
	elf/library.c
	elf/linkage.c
	explain/calls.c
	explain/cause.c
	explain/data.c
	explain/declarations.c
	explain/explanation.c
	explain/matcher.c
	explain/missing.c
	explain/names.c
	explain/outcome.c
	explain/releases.c
	explain/rules.c
	explain/run.c
	explain/text.c
	fetch/download.c
	fetch/pinned.c
	fetch/tree.c
	launch/launch.c
	launch/models.c
	launch/reach.c
	matrix/cell.c
	matrix/cell_run.c
	matrix/checks/conformance.c
	matrix/checks/consumer.c
	matrix/checks/files.c
	matrix/checks/headers.c
	matrix/checks/kernel_abi.c
	matrix/checks/kit.c
	matrix/checks/libraries.c
	matrix/checks/loading.c
	matrix/checks/models.c
	matrix/checks/preload.c
	matrix/checks/providers.c
	matrix/checks/reference.c
	matrix/checks/sdk.c
	matrix/checks/segments.c
	matrix/checks/shim_tests.c
	matrix/checks/suite.c
	matrix/checks/table.c
	matrix/checks/workspace.c
	matrix/schedule.c
	report/cases.c
	report/cases_html.c
	report/cases_junit.c
	report/cells.c
	report/changes.c
	report/changes_markup.c
	report/html.c
	report/junit.c
	report/level.c
	report/markdown.c
	report/markup.c
	report/merge.c
	report/report.c
	report/shard.c
	report/store.c
	report/table.c
	report/totals.c
	sys/cache.c
	sys/colour.c
	sys/deb.c
	sys/error.c
	sys/files.c
	sys/host.c
	sys/ini.c
	sys/interrupt.c
	sys/key.c
	sys/libarchive.c
	sys/memory.c
	sys/places.c
	sys/proc.c
	sys/say.c
	sys/scratch.c
	sys/step.c
	sys/stream.c
	sys/suggest.c
	sys/text.c
	sys/unpack.c
	target/libc_source.c
	target/own_toolchain.c
	target/packages.c
	target/runner.c
	target/target.c
	target/toolchain.c
	target/watch.c
	vm/boot.c
	vm/image.c
	vm/job.c
	vm/machine.c
	vm/streams.c)
target_include_directories(verbshim_command PUBLIC . PRIVATE ../vm ../../compat/adapters/api)
target_link_libraries(verbshim_command PUBLIC PkgConfig::COMMAND_LIBS ${CMAKE_DL_LIBS})
target_include_directories(verbshim_command SYSTEM PRIVATE ${LIBARCHIVE_INCLUDE_DIRS})

# launch/models.c alone sees the device's description of each card.
file(GLOB cards CONFIGURE_DEPENDS ../../providers/soft/nic/*/card.c)
add_library(verbshim_cards OBJECT ${cards})
soft_compiles(verbshim_cards)
target_include_directories(verbshim_cards PRIVATE ../../providers/soft)
target_sources(verbshim_command PRIVATE $<TARGET_OBJECTS:verbshim_cards>)
set_source_files_properties(launch/models.c PROPERTIES
	INCLUDE_DIRECTORIES "$<TARGET_PROPERTY:verbshim_cards,INCLUDE_DIRECTORIES>")

# The command finds its data from its own place, in the build tree as when installed.
set(data_dir "${CMAKE_INSTALL_DATADIR}/verbshim")
file(RELATIVE_PATH data_from_bin "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_DATADIR}/verbshim")
file(RELATIVE_PATH libraries_from_bin "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}/verbshim")
set_target_properties(verbshim-soft PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin/${libraries_from_bin}")
get_filename_component(data_link "${PROJECT_BINARY_DIR}/bin/${data_from_bin}" ABSOLUTE)
get_filename_component(data_link_dir "${data_link}" DIRECTORY)
file(MAKE_DIRECTORY "${data_link_dir}")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}" "${data_link}" SYMBOLIC)
target_compile_definitions(verbshim_command PUBLIC _GNU_SOURCE
	PRIVATE DATA_FROM_BIN="${data_from_bin}" LIBRARIES_FROM_BIN="${libraries_from_bin}")

add_executable(verbshim_program main.c)
target_link_libraries(verbshim_program PRIVATE verbshim_command)
add_dependencies(verbshim_program verbshim-run verbshim-soft)
set_target_properties(verbshim_program PROPERTIES
	OUTPUT_NAME verbshim
	RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

install(TARGETS verbshim_program)
install(FILES completion.bash DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions" RENAME verbshim)
install(DIRECTORY ../../buildlib ../../compat ../../providers
	DESTINATION "${data_dir}" USE_SOURCE_PERMISSIONS)
install(DIRECTORY ../audit ../binaries ../doctor ../explain ../targets ../toolchains ../vm DESTINATION "${data_dir}/ci" USE_SOURCE_PERMISSIONS)
install(DIRECTORY ../../tests/conformance ../../tests/kit ../../tests/probes ../../tests/unit DESTINATION "${data_dir}/tests")
install(FILES ../../tests/cmocka.cmake DESTINATION "${data_dir}/tests")
install(PROGRAMS ../install-packages DESTINATION "${data_dir}/ci")
install(FILES ../sources.ini DESTINATION "${data_dir}/ci")
install(FILES ../../CMakeLists.txt DESTINATION "${data_dir}")
