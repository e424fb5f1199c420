#!/bin/sh
# Builds the Dockerfile as localhost/batak, over a base from debootstrap, so it needs no registry.
set -eu
cd "$(dirname "$0")/../.."
base=localhost/batak-base

if ! podman image exists $base; then
  disk=$(mktemp --directory)
  trap 'rm -r --one-file-system "$disk"' EXIT
  chmod 755 "$disk"
  unshare --mount debootstrap --variant=minbase trixie "$disk" >/dev/null
  # The image's pip trusts the authorities that this machine does.
  cp --recursive --parents /usr/local/share/ca-certificates "$disk"
  tar --create --directory "$disk" . | podman import - $base
fi
podman build --format docker --network host --pull=never --layers=false \
  --build-arg BASE=$base --tag localhost/batak .
