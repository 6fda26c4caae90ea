#!/usr/bin/env bash
# shellcheck disable=SC2016  # the dollar signs in single quotes are for the reader, and for apt
usage='Try Pincite as a Windows program, under Wine. For Debian, as root, with debootstrap, micromamba and uv.

  packaging/wine.sh cli [ARG...]      the command line
  packaging/wine.sh window [FILE...]  the window, on $DISPLAY
  packaging/wine.sh test [ARG...]     the tests; the arguments go to pytest
  packaging/wine.sh bundle [ARG...]   build the Windows bundle in dist/, and try it out
  packaging/wine.sh run PROGRAM...    any Windows program, such as python

Windows programs start in this repository, and see no other folder of yours but that of the models.
The first run puts 3 GB into $PINCITE_WINE, or else ~/.cache/pincite/wine.'
set -euo pipefail

repository=$(realpath "$(dirname "$0")/..")
cache=${XDG_CACHE_HOME:-$HOME/.cache}/pincite
root=${PINCITE_WINE:-$cache/wine}
models=${PINCITE_MODELS:-$cache/models}
python_version=$(<"$repository/.python-version")

case ${1:-} in
  cli) program=(pincite-cli) ;;
  window) program=(python -c 'from pincite_desktop.main import main; main()') ;;
  test) program=(python -m pytest) ;;
  bundle) program=(python packaging/bundle.py) ;;
  run) program=() ;;
  *) echo "$usage" >&2; exit 2 ;;
esac

# In namespaces of its own, every mount and process ends with this script, and deleting $root never crosses a mount.
if [ $$ != 1 ]; then
  exec unshare --mount --pid --fork --kill-child --mount-proc "$0" "$@"
fi
shift

once() {  # STEP [FILE...]: do it again only if it was cut short, or one of the files has changed
  local step=$1 wanted
  wanted=$(cat /dev/null "${@:2}" | cksum)
  if [ "$(cat "$root/done/$step" 2>/dev/null)" != "$wanted" ]; then
    "$step" >&2
    echo "$wanted" >"$root/done/$step"
  fi
}

inside() {
  # Wine's C runtime lacks functions that NumPy needs. Mono and Gecko are off, or Wine would offer to download them.
  chroot "$root" env --ignore-environment --chdir=/pincite \
    PATH=/usr/bin HOME=/root XDG_RUNTIME_DIR=/tmp LANG=C.UTF-8 DISPLAY="${DISPLAY:-}" \
    WINEDEBUG="${WINEDEBUG:--all}" WINEDLLOVERRIDES='ucrtbase,mscms=n,b;mscoree,mshtml=' \
    WINEPATH='Z:\python;Z:\python\Scripts;Z:\python\Library\bin' \
    PINCITE_MODELS='Z:\models' QT_QPA_FONTDIR='Z:\usr\share\fonts\truetype\liberation' "$@"
}

windows() {  # Python under Wine starts only if its standard streams are pipes
  { : | inside wine "$@" 2>&1 >&3 | cat >&2; } 3>&1 | cat
}

install_debian() {  # Debian 12's Wine 8 is too old
  local mirrors
  mirrors=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian')
  debootstrap --variant=minbase trixie "$root" "${mirrors%%$'\n'*}"
  chroot "$root" apt-get install --yes --no-install-recommends \
    wine wine64 gcc-mingw-w64-x86-64-win32 fonts-liberation libfontconfig1
}

mount_folders() {
  mkdir -p "$root/pincite" "$root/models" "$models"
  mount --types proc proc "$root/proc"
  mount --types tmpfs tmpfs "$root/tmp"
  mount --rbind /sys "$root/sys"
  mount --rbind /dev "$root/dev"
  mount --bind "$repository" "$root/pincite"
  mount --bind "$models" "$root/models"
  install -D -m 644 {,"$root"}/etc/ssl/certs/ca-certificates.crt  # so that Wine trusts whom this computer trusts
  if [ -f "${XAUTHORITY:-}" ]; then
    cp "$XAUTHORITY" "$root/root/.Xauthority"
  fi
}

install_wine() {
  inside wineboot --init
  inside wineserver --wait
}

install_python() {
  micromamba create --yes --quiet --platform win-64 --channel conda-forge --prefix "$root/python" "python=$python_version"
  cp --remove-destination "$root/python/ucrtbase.dll" "$root/root/.wine/drive_c/windows/system32"  # for the bundle too
}

install_stubs() {  # Qt links to these functions, which Windows has and Wine lacks. Pincite needs none of them.
  stub icuuc UCNV_{FROM,TO}_U_CALLBACK_SUBSTITUTE ucnv_{open,close,reset,countAvailable,toUnicode,fromUnicode} \
    ucnv_get{MaxCharSize,Name,StandardName,AvailableName} ucnv_{get,set}{To,From}UCallBack \
    ucnv_cb{To,From}UWriteUChars ucnv_{to,from}UCountPending
  stub mscms GetColorProfileFromHandle CloseColorProfile WcsCreateIccProfile OpenColorProfileW
}

stub() {  # LIBRARY FUNCTION...
  printf 'void *%s(void) { return 0; }\n' "${@:2}" |
    inside x86_64-w64-mingw32-gcc -shared -x c - -o "/root/.wine/drive_c/windows/system32/$1.dll"
}

install_packages() {
  uv pip install --python-platform x86_64-pc-windows-msvc --python-version "$python_version" \
    --target "$root/python/Lib/site-packages" --constraints "$repository/packaging/pins.txt" \
    --requirements "$repository/pyproject.toml" --extra dev hatchling editables
  windows python -m pip install --no-index --no-deps --no-build-isolation --editable .  # only this makes the .exe files
}

mkdir -p "$root/done"
once install_debian
mount_folders
once install_wine
once install_python "$repository/.python-version"
once install_stubs
once install_packages "$repository/packaging/pins.txt" "$repository/pyproject.toml"
windows "${program[@]}" "$@"
