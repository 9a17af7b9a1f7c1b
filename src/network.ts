import { AsyncLocalStorage } from 'node:async_hooks';
import { subscribe } from 'node:diagnostics_channel';
import type { Dispatcher } from 'undici';
import { UserError } from './errors';

const thisMachine = ['localhost', '127.0.0.1', '[::1]', '0.0.0.0'];
const dispatchers = new Map<string, Dispatcher>();
const isOurRequest = new AsyncLocalStorage<true>();

// Undici's limit of five minutes is less than a reasoning model may think in silence. It is lifted on each request,
// because VS Code replaces our dispatcher with one that has that limit.
subscribe('undici:request:create', (message) => {
  if (isOurRequest.getStore())
    Object.assign((message as { request: object }).request, { headersTimeout: 0, bodyTimeout: 0 });
});

/**
 * `fetch` by way of the proxy that `HTTP_PROXY`, `HTTPS_PROXY`, `ALL_PROXY` and `NO_PROXY` name. In the editor,
 * VS Code puts its own choice of proxy in place of this one. It sets no time limit on an answer, so pass a signal.
 */
export async function proxiedFetch(input: string | URL | Request, init?: RequestInit): Promise<Response> {
  const dispatcher: unknown = await dispatcherFor(new URL(input instanceof Request ? input.url : input));
  return isOurRequest.run(true, () => fetch(input, { ...init, dispatcher } as RequestInit));
}

async function dispatcherFor({ protocol, hostname }: URL): Promise<Dispatcher> {
  const { EnvHttpProxyAgent } = await import('undici');
  const proxy = thisMachine.includes(hostname) ? '' : proxyFor(protocol);
  const dispatcher =
    dispatchers.get(proxy) ??
    new EnvHttpProxyAgent({
      httpProxy: proxy,
      httpsProxy: proxy,
      // Many proxies open tunnels to port 443 only, so plain HTTP is forwarded instead.
      proxyTunnel: false,
    });
  dispatchers.set(proxy, dispatcher);
  return dispatcher;
}

function proxyFor(protocol: string): string {
  const name = [...(protocol === 'https:' ? ['https_proxy'] : []), 'http_proxy', 'all_proxy']
    .flatMap((lower) => [lower, lower.toUpperCase()])
    .find((candidate) => process.env[candidate]?.trim());
  const text = name && process.env[name]?.trim();
  if (!text) return '';
  const address = text.includes('://') ? text : `http://${text}`;
  if (/^(https?|socks5?):/i.test(address) && URL.canParse(address)) return address;
  throw new UserError(`${name} does not hold a proxy's address. Write it as http://HOST:PORT.`);
}
