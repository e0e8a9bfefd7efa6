# Two images: the instructor's (the default), and the student's (--target student).
# BASE needs Python 3.11 or later with venv, and libseccomp, which Debian always has.
ARG BASE=python:3.13-slim-trixie
ARG SOURCE_DATE_EPOCH=0

FROM ${BASE} AS libraries
# The same bytes from every build. With a read-only root, what is not compiled now never will be.
ENV PATH=/opt/venv/bin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin \
    PYTHONHASHSEED=0 PYTHONDONTWRITEBYTECODE=1 PYTHONSAFEPATH=1
COPY requirements.lock /opt/
RUN python3 -m venv /opt/venv \
 && pip install --quiet --no-cache-dir --no-compile --only-binary :all: --require-hashes \
      --requirement /opt/requirements.lock \
 && pip uninstall --quiet --yes pip \
 && packages="$(python -c 'import site; print(site.getsitepackages()[0])')" \
 && standard="$(python -c 'import sysconfig; print(sysconfig.get_path("stdlib"))')" \
 && echo /opt/grader > "$packages/grader.pth" \
 && find "$packages" -type d \( -name tests -o -name __pycache__ \) -prune -exec rm -r {} + \
 && python -m compileall -qq --invalidation-mode unchecked-hash -x '/(test|idlelib|jedi)/' \
      "$packages" "$standard" \
 && MPLCONFIGDIR=/opt/fonts python -c 'import matplotlib.font_manager' \
 && chmod -R a+rX /opt \
 && mkdir -m 700 /host \
 && mkdir /work
WORKDIR /work
STOPSIGNAL SIGINT
ENTRYPOINT ["/bin/sh", "/opt/grader/grader/container/entry.sh"]
CMD ["--help"]

FROM libraries AS files
COPY grader /opt/grader/grader
COPY solution /opt/grader/solution
COPY student_template /opt/grader/student_template
COPY rubric.yaml requirements.lock /opt/grader/
# Group 61183 is that of throwaway users: any user but a submission may enter /opt/grader.
RUN python -m grader.cli._student_image /student/grader \
 && python -m compileall -qq --invalidation-mode unchecked-hash -x '/(variants|student_template)/' \
      /opt/grader \
 && python -m compileall -qq --invalidation-mode unchecked-hash -x /student_template/ \
      -s /student -p /opt /student \
 && mkdir /instructor \
 && mv /opt/grader /instructor/ \
 && chmod -R u=rwX,go=rX /instructor /student \
 && chgrp 61183 /instructor/grader \
 && chmod 705 /instructor/grader

FROM libraries AS student
COPY --from=files /student /opt
USER 10001

FROM libraries AS instructor
COPY --from=files /instructor /opt
USER 10001
