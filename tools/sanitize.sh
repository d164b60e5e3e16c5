#!/usr/bin/env bash
# Runs the kernels' tests under ASan with UBSan and, at once, under TSan. It needs Linux and GCC, and
# the environment that `make test` sets up.
set -euo pipefail
cd "$(dirname "$0")/.."

libraries=$(.venv/bin/python -c 'import sysconfig; print(sysconfig.get_path("purelib"))')

check() {
  local sanitizers=$1 runtime=$2 target=build/$2
  shift 2
  .venv/bin/python -m pip install --quiet --disable-pip-version-check --no-deps --upgrade \
    --target "$target" --config-settings "cmake.define.WORDLACE_SANITIZE=$sanitizers" .
  # -S leaves out the editable install, which would load the ordinary module. Python is not built
  # with the sanitizer, so its runtime is preloaded, with the C++ one whose exceptions it watches.
  # Older runtimes cannot start where addresses are highly randomised.
  setarch -R env PYTHONPATH="$target:$libraries" ASAN_OPTIONS=detect_leaks=0 TSAN_OPTIONS=halt_on_error=1 \
    LD_PRELOAD="$(c++ -print-file-name="lib$runtime.so") $(c++ -print-file-name=libstdc++.so)" \
    .venv/bin/python -S -m pytest -q --capture=sys -p no:cacheprovider "$@"
}

trap "kill 0" INT  # Jobs in the background ignore Ctrl-C.
check address,undefined asan -k "not out_of_time" \
  tests/crossword/test_{filling,backjumping,checkpoint,quality,design_american}.py \
  tests/words/test_cache.py tests/boxed/test_{solving,listing,counting}.py &
address=$!
# The annealer alone runs on one thread, and is slow under TSan.
check thread tsan -k "not out_of_time and not annealed" \
  tests/crossword/test_{filling,checkpoint,quality,design_american}.py &
thread=$!

status=0
wait "$address" || status=1
wait "$thread" || status=1
exit "$status"
