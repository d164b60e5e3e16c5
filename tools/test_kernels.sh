#!/usr/bin/env bash
# Runs the kernels' tests on other builds and instruction sets than the installed module's widest.
#
#   tools/test_kernels.sh BUILD [PYTEST ARGUMENT...]       or       make kernels BUILDS="arm windows"
#
#   BUILD           What runs                                 Needs, by Debian's names
#   portable, avx2  the installed module, on a narrower path
#   clang           Clang with libc++                         clang-16 libc++-16-dev libc++abi-16-dev
#   asan            the same, with ASan and UBSan             those, and libclang-rt-16-dev
#   tsan            GCC with TSan
#   arm             GCC for 64-bit Arm, under QEMU            g++-aarch64-linux-gnu qemu-user
#   windows         MinGW, with Windows' Python under Wine    g++-mingw-w64-x86-64-posix wine wine64,
#                                                             and micromamba
#
# Arguments for pytest replace the list of tests. Warnings are errors. All but the first two need
# Linux on x86-64 and CMake, and keep their files in build/kernels/BUILD. ccache is used if present.
set -euo pipefail
cd "$(dirname "$0")/.."
unset PYTHONDONTWRITEBYTECODE

# Where a file mostly tests Python, this names the tests that reach a kernel.
KERNEL_TESTS=(
  tests/words/test_cache.py
  tests/boxed/test_{counting,listing,short_solutions,solving,time_limits}.py
  tests/game/test_making.py::test_unique_one_word_and_difficulty
  tests/crossword/test_{backjumping,checkpoint,filling,quality}.py
  tests/crossword/test_time_limits.py::test_{a_search_that_is_stopped_while_it_propagates_loses_no_fill,an_enumerator_that_was_interrupted_counts_afresh}
  tests/crossword/test_design_american.py::test_{every_annealed_pattern_is_legal_and_within_its_limits,other_symmetries}
  tests/crossword/test_design_american.py::test_a_drawn_grid_that_cannot_fill_gains_blocks_and_keeps_its_letters
)
# The oldest that builds the kernels. Xcode 15 is based on it.
CLANG=${CLANG:-clang++-16}

name=${1:?Name a build: portable, avx2, clang, asan, tsan, arm or windows.}
shift
(($#)) || set -- "${KERNEL_TESTS[@]}"
pytest=(-m pytest -q --capture=sys -p no:cacheprovider "$@")
python=$PWD/.venv/bin/python
folder=$PWD/build/kernels/$name

# Compiles with these options for CMake, and puts the package and its module in $folder/package.
build() {
  local module=_native.so
  [[ $name == windows ]] && module=_native.pyd
  cmake -S . -B "$folder/cmake" --log-level=WARNING -DCMAKE_BUILD_TYPE=Release -DWORDLACE_WERROR=ON \
    -DCMAKE_CXX_COMPILER_LAUNCHER="$(command -v ccache)" -DPython_EXECUTABLE="$python" \
    -Dnanobind_DIR="$("$python" -m nanobind --cmake_dir)" "$@" >/dev/null
  cmake --build "$folder/cmake" --parallel "${JOBS:-$(nproc)}" >/dev/null
  rm -rf "$folder/package"
  mkdir "$folder/package"
  cp -a src/wordlace "$folder/package"
  rm -f "$folder"/package/wordlace/_native*.so
  cp "$folder"/cmake/_native.* "$folder/package/wordlace/$module"
}

build_with_clang() {
  build -DCMAKE_CXX_COMPILER="$CLANG" -DCMAKE_CXX_FLAGS=-stdlib=libc++ "$@"
}

# Runs this machine's Python on the build, with these variables. -S leaves out the editable install,
# which would load the ordinary module. Older sanitizers cannot start at randomised addresses.
test_here() {
  local libraries
  libraries=$("$python" -c 'import pytest; print(pytest.__path__[0].removesuffix("/pytest"))')
  setarch -R env PYTHONPATH="$folder/package:$libraries" "$@" "$python" -S "${pytest[@]}"
}

test_narrower_path() {
  local question='from wordlace import _native; print(_native.instruction_set())' widest
  widest=$("$python" -c "$question")
  if [[ $widest == "$name" || $widest == portable ]]; then
    echo "Nothing to add: the everyday tests take the $widest path here."
    return
  fi
  export "$1=1"
  [[ $("$python" -c "$question") == "$name" ]] || { echo "$1 had no effect." >&2; exit 1; }
  "$python" "${pytest[@]}"
}

# Installs the dependencies and pytest for another platform: a Python version, then pip's arguments.
install_libraries() {
  [[ -d $folder/libraries ]] && return
  "$python" tools/requirements.py core |
    "$python" -m pip install --quiet --disable-pip-version-check --no-compile --only-binary :all: \
      --target "$folder/libraries" --requirement /dev/stdin --python-version "$@" hypothesis pytest
}

# Unpacks Debian's Python for arm64, with an apt of its own that leaves the system's alone.
unpack_arm_python() {
  [[ -d $folder/root ]] && return
  mkdir -p "$folder"/apt/{lists,archives}/partial
  touch "$folder/apt/status"
  local apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures::=arm64
    -o Dir::State="$folder/apt" -o Dir::State::status="$folder/apt/status" -o Dir::Cache="$folder/apt")
  "${apt[@]}" update
  "${apt[@]}" install --download-only --no-install-recommends python3 libpython3-dev libstdc++6
  for package in "$folder"/apt/archives/*.deb; do dpkg --extract "$package" "$folder/unpacking"; done
  mv "$folder/unpacking" "$folder/root"
}

test_arm() {
  unpack_arm_python
  local root=$folder/root version
  version=$(readlink "$root/usr/bin/python3")
  install_libraries "${version#python}" --platform=manylinux{2014,_2_28}_aarch64
  build -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++ \
    -DCMAKE_CXX_FLAGS="-idirafter $root/usr/include" -DPython_INCLUDE_DIR="$root/usr/include/$version"
  PYTHONPATH="$folder/package:$folder/libraries" \
    qemu-aarch64 -cpu cortex-a72 -L "$root" "$root/usr/bin/python3" "${pytest[@]}"
}

test_windows() {
  local root=$folder/root version
  version=$("$python" -c 'import sysconfig; print(sysconfig.get_python_version())')
  [[ -d $root ]] ||
    micromamba create --quiet --yes --prefix "$root" --platform win-64 --channel conda-forge "python=$version"
  install_libraries "$version" --platform win_amd64 colorama tzdata
  build -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_CXX_COMPILER=x86_64-w64-mingw32-g++-posix \
    -DCMAKE_MODULE_LINKER_FLAGS=-static -DPython_INCLUDE_DIR="$root/include" \
    -DPython_LIBRARY="$root/libs/python${version/./}.lib"
  # Python does not start under Wine unless its standard streams are pipes or a terminal.
  : | WINEPREFIX="$folder/wine" WINEDEBUG=-all WINEPATH="$root/Library/bin" \
    PYTHONPATH="Z:$folder/package;Z:$folder/libraries" wine "$root/python.exe" "${pytest[@]}" 2>&1 | cat
}

echo "The kernels' tests: $name"
case $name in
  portable) test_narrower_path WORDLACE_PORTABLE ;;
  avx2) test_narrower_path WORDLACE_NO_AVX512 ;;
  clang)
    build_with_clang
    test_here
    ;;
  # Python is not built with a sanitizer, so its runtime is preloaded, with the C++ one whose
  # exceptions it watches.
  asan)
    build_with_clang -DWORDLACE_SANITIZE=address,undefined
    test_here ASAN_OPTIONS=detect_leaks=0:detect_stack_use_after_return=0 \
      LD_PRELOAD="$("$CLANG" -print-file-name=libclang_rt.asan-x86_64.so) libc++.so.1 libc++abi.so.1"
    ;;
  tsan)
    build -DCMAKE_CXX_COMPILER=g++ -DWORDLACE_SANITIZE=thread
    pytest+=(-k "not annealed and not nogoods and not unique_one_word")  # Long, and on one thread.
    test_here TSAN_OPTIONS=halt_on_error=1 LD_PRELOAD="$(g++ -print-file-name=libtsan.so) libstdc++.so.6"
    ;;
  arm) test_arm ;;
  windows) test_windows ;;
  *) echo "There is no build named $name. The top of $0 lists them." >&2; exit 2 ;;
esac
