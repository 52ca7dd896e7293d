# shellcheck shell=bash
# ./build.sh serve

run_serve() {
  local port='' server
  # Checked before the build, which takes minutes the first time.
  while [[ $# -gt 0 ]]; do
    case $1 in
      --port=*) port=${1#*=} ;;
      --port)
        [[ $# -gt 1 ]] || usage_error "--port needs a number, as in --port 8000."
        port=$2
        shift
        ;;
      *) usage_error "serve does not take '$1'. Its one option is --port N." ;;
    esac
    shift
    if [[ ! $port =~ ^[0-9]{1,5}$ ]] || ((10#$port > 65535)); then
      usage_error "--port must be a whole number from 1 to 65535, or 0 for any free port, not '$port'."
    fi
  done
  build_dist
  server=$(compile_typescript web/build/serve.ts)
  # exec, so that a signal sent to build.sh reaches the server.
  exec node "$server" dist ${port:+"$port"}
}
