# Makes a static library that shows only the header's functions, out of the one that cargo builds. For ELF platforms.
#
# Cargo's shows all of Rust's runtime. Its sqrt and fmod would replace the system's in a game, and its
# rust_eh_personality would clash with that of any other Rust library. So its objects are linked into one, in which
# every other symbol can be made local.
#
# Usage: cmake -DINPUT=/FILE -DOUTPUT=/FILE -DLINKER=ld -DOBJCOPY=objcopy -DAR=ar -P HideSymbols.cmake
cmake_minimum_required(VERSION 3.21...3.31)

file(STRINGS "${CMAKE_CURRENT_LIST_DIR}/../../../include/puddle_vignette.h" declarations REGEX "^[A-Za-z].*pv_.*\\(")
string(REGEX MATCHALL "pv_[a-z0-9_]+" functions "${declarations}")
list(TRANSFORM functions PREPEND --undefined= OUTPUT_VARIABLE roots)
list(TRANSFORM functions PREPEND --keep-global-symbol= OUTPUT_VARIABLE globals)

set(scratch "${OUTPUT}.scratch")
set(object "${scratch}/puddle_vignette.o")
file(REMOVE_RECURSE "${scratch}")
file(MAKE_DIRECTORY "${scratch}")

macro(run)
  execute_process(COMMAND ${ARGV} WORKING_DIRECTORY "${scratch}" OUTPUT_VARIABLE printed COMMAND_ERROR_IS_FATAL ANY)
endmacro()

# lld learns the processor from an object file, and not from an archive.
run("${AR}" t "${INPUT}")
string(REGEX MATCH "^[^\r\n]+" first_member "${printed}")
run("${AR}" x "${INPUT}" "${first_member}")
# There is no --gc-sections, with which lld drops the tables that catching a panic needs.
run("${LINKER}" -r ${roots} "${first_member}" "${INPUT}" -o "${object}")
# Without .group, a linker cannot swap a section of ours for another library's of the same name. The .llvm sections are
# bitcode, which an older LLVM's tools fail on, and a table of symbols by their old numbers.
run("${OBJCOPY}" ${globals} --strip-unneeded --remove-section=.group --remove-section=.llvmbc
    --remove-section=.llvmcmd --remove-section=.llvm_addrsig "${object}")
run("${AR}" rcsD "${scratch}/library.a" "${object}")

# An unchanged library keeps its date, so that the game is not linked again.
file(COPY_FILE "${scratch}/library.a" "${OUTPUT}" ONLY_IF_DIFFERENT)
file(REMOVE_RECURSE "${scratch}")
