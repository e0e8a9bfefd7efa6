#!/usr/bin/env bash
# Gradescope runs this once, as root, to build its image. Its own harness needs the system's
# Python, so the grader gets another, and everything is installed under /opt/scratch-grader.
set -euo pipefail
umask 022
home=/opt/scratch-grader
cd /autograder/source

if ! python3 -m pip --version; then
    apt-get update
    apt-get install --yes --no-install-recommends python3-pip
fi
python3 -m pip install --quiet --no-cache-dir --target "$home/uv" uv==0.14.0

# uv downloads Python unless this version is there. Not into /root: a submission must read it.
export UV_PYTHON_INSTALL_DIR=$home/python UV_NO_CACHE=1
"$home/uv/bin/uv" venv --no-project --python 3.13 "$home/venv"
"$home/uv/bin/uv" pip install --quiet --python "$home/venv" --compile-bytecode \
    --only-binary :all: --require-hashes --requirement requirements.lock
rm -r "$home/uv"

# This fails the build, not a student's run, if submissions cannot be confined or the suite is
# broken. It also fills the font and bytecode caches.
MPLCONFIGDIR=$home/fonts GRADER_ENGINE=none "$home/venv/bin/python" -m grader doctor
