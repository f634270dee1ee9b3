import { unproxiedHosts } from "@lane-stack/host";
import type { UserConfig } from "./config-schema.js";

const BASICS = "PATH HOME USER LOGNAME SHELL LANG LANGUAGE LC_ALL LC_CTYPE TZ TMPDIR";
const CERTIFICATES = "SSL_CERT_FILE SSL_CERT_DIR NODE_EXTRA_CA_CERTS REQUESTS_CA_BUNDLE CURL_CA_BUNDLE PIP_CERT";
const TOOLCHAINS = `NVM_DIR VOLTA_HOME FNM_DIR PNPM_HOME COREPACK_HOME BUN_INSTALL DENO_DIR ASDF_DIR ASDF_DATA_DIR
  MISE_DATA_DIR PYENV_ROOT RBENV_ROOT GEM_HOME GEM_PATH CARGO_HOME RUSTUP_HOME GOROOT GOPATH GOMODCACHE GOFLAGS GOTOOLCHAIN
  RUSTUP_TOOLCHAIN JAVA_HOME DOTNET_ROOT ANDROID_HOME DEVELOPER_DIR SDKROOT CC CXX PKG_CONFIG_PATH
  LD_LIBRARY_PATH COREPACK_INTEGRITY_KEYS COREPACK_ENABLE_AUTO_PIN`;
const PROXIES = "HTTP_PROXY HTTPS_PROXY http_proxy https_proxy";
const ALLOWED = [BASICS, CERTIFICATES, TOOLCHAINS, PROXIES].join(" ").split(/\s+/);
/** Inherited unless the address holds a login. */
const REGISTRIES = `npm_config_registry NPM_CONFIG_REGISTRY COREPACK_NPM_REGISTRY PIP_INDEX_URL UV_DEFAULT_INDEX
  GOPROXY`.split(/\s+/);

/** What a Lane, its setup and its checks inherit. It is an allow-list, so a key that we never heard of stays out too. */
export function laneEnvironment(config: Pick<UserConfig, "env">, env: NodeJS.ProcessEnv): Record<string, string> {
  const names = [...ALLOWED, ...REGISTRIES.filter((name) => !env[name]?.includes("@")), ...config.env];
  const inherited = Object.fromEntries(names.flatMap((name) => (env[name] === undefined ? [] : [[name, env[name]]])));
  const usesProxy = PROXIES.split(" ").some((name) => env[name]);
  return usesProxy ? { ...inherited, NO_PROXY: unproxiedHosts(env), no_proxy: unproxiedHosts(env) } : inherited;
}
