#!/usr/bin/env bash
# Fetches a small open model and serves it with Ollama on loopback until Ctrl-C.
#
#   MODEL    a Hugging Face repository, or a .gguf file (default: the first of DEFAULT_MODELS that can be had)
#   PORT     the port on 127.0.0.1 (default 8090)
#   THREADS  how many cores to use (default: Ollama decides)
set -euo pipefail

DEFAULT_MODELS=(
	Qwen/Qwen2.5-1.5B-Instruct-GGUF
	Qwen/Qwen3-1.7B
	HuggingFaceTB/SmolLM2-1.7B-Instruct
	HuggingFaceTB/SmolLM2-135M-Instruct
)

cache=${XDG_CACHE_HOME:-$HOME/.cache}/artemis
port=${PORT:-8090}
log=$cache/server-$port.log
download=$cache/download-$port

say() { printf '%s\n' "$*" >&2; }
fail() { say "$*"; exit 1; }
has() { command -v "$1" >/dev/null; }

# provide NAME PACKAGE... installs the packages under the cache, once, and puts them on PATH.
provide() {
	local prefix=$cache/$1
	shift
	if [[ ! -e $prefix/.complete ]]; then
		has micromamba || fail "This needs $*. Install micromamba (https://mamba.readthedocs.io) and run this again."
		say "Installing $* into $prefix"
		micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@" >&2 ||
			fail "Could not install $*."
		touch "$prefix/.complete"
	fi
	PATH=$prefix/bin:$PATH
}

# fetch REPOSITORY sets weights to a GGUF file or a folder of safetensors, or returns 1 when it cannot be downloaded.
fetch() {
	has hf || provide hub huggingface_hub
	mkdir -p "$download"
	say "Downloading $1"
	hf download "$1" --local-dir "$download" --quiet --include '*[qQ]4_[kK]_[mM].gguf' --include 'model*.safetensors*' \
		--include '*config.json' --include 'tokenizer*' --include '*.jinja' >/dev/null 2>>"$log" || true
	weights=$(find "$download" -maxdepth 1 -name '*.gguf' | sort | head -n 1)
	[[ -z $weights && -e $download/config.json ]] && weights=$download
	[[ -n $weights ]] || { say "Could not download $1. The reason is in $log"; return 1; }
}

# import NAME WEIGHTS gives a model to Ollama, which converts it if need be.
import() {
	local quantise=
	[[ -d $2 ]] && quantise=q8_0
	say "Importing $1"
	printf 'FROM "%s"\nPARAMETER temperature 0\nPARAMETER num_thread %d\n' "$2" "${THREADS:-0}" >"$cache/Modelfile"
	ollama create "$1" --quantize "$quantise" --file "$cache/Modelfile" >>"$log" 2>&1 || fail "Could not import $1. The reason is in $log"
	rm -rf "$download"
}

# choose REPOSITORY... sets name to the first one that Ollama has, or else that can be fetched.
choose() {
	local repository
	for repository in "$@"; do
		name=${repository##*/}
		ollama show "$name" >/dev/null 2>&1 && import "$name" "$name" && return
	done
	for repository in "$@"; do
		name=${repository##*/}
		fetch "$repository" && import "$name" "$weights" && return
	done
	fail "No model could be downloaded. Name another with MODEL=OWNER/NAME, or a file with MODEL=PATH.gguf."
}

answers() { curl --silent --noproxy '*' --max-time 2 --output /dev/null "http://$OLLAMA_HOST"; }

start_server() {
	answers && fail "Port $port is in use. Choose another with PORT=NUMBER."
	ollama serve >"$log" 2>&1 &
	server=$!
	trap 'kill "$server" 2>/dev/null; wait "$server" || true' EXIT
	trap 'exit 0' INT TERM HUP
	until answers; do
		kill -0 "$server" 2>/dev/null || fail "Ollama did not start. The reason is in $log"
		sleep 0.5
	done
}

has curl || fail "This needs curl. Install it and run this again."
[[ $port =~ ^[0-9]+$ ]] || fail "PORT must be a number, not \"$port\"."
[[ ${THREADS:-0} =~ ^[0-9]+$ ]] || fail "THREADS must be a number, not \"$THREADS\"."
mkdir -p "$cache"
has ollama || provide ollama 'ollama=*=cpu*'
export OLLAMA_HOST=127.0.0.1:$port OLLAMA_MODELS=$cache/ollama-models OLLAMA_KEEP_ALIVE=-1 OLLAMA_NO_CLOUD=1
start_server

if [[ -z ${MODEL:-} ]]; then
	choose "${DEFAULT_MODELS[@]}"
elif [[ $MODEL == *.gguf ]]; then
	[[ -f $MODEL ]] || fail "There is no file $MODEL."
	name=$(basename "$MODEL" .gguf)
	import "$name" "$(cd "$(dirname "$MODEL")" && pwd)/$name.gguf"
elif [[ $MODEL =~ ^[[:alnum:]][[:alnum:]._-]*/[[:alnum:]][[:alnum:]._-]*$ ]]; then
	choose "$MODEL"
else
	fail "MODEL must be a Hugging Face repository (OWNER/NAME) or a .gguf file, not \"$MODEL\"."
fi
say "Serving $name until Ctrl-C. In another terminal:"
printf 'export OLLAMA_HOST=%s\nexport ARTEMIS_MODEL=ollama/%q\n' "$OLLAMA_HOST" "$name"
wait "$server" || fail "Ollama stopped. The reason is in $log"
