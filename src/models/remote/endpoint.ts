import { UserError } from '../../errors';
import { ModelFault, type ModelOptions } from '../model';

export interface Service {
  id: string;
  /** As people know it. */
  name: string;
  baseUrl?: string;
  baseUrlVariable?: string;
  keyVariable?: string;
  /** Where to get a key. A service that has this needs one. */
  keyUrl?: string;
}

export interface Endpoint {
  service: Service;
  baseUrl: string;
  apiKey?: string;
  /** The model's name gives the address, as in `compatible:MODEL@URL`. */
  isInName?: boolean;
}

/** Reads only the service's own variables, so that no key reaches a service that it is not for. */
export function endpointOf(service: Service, options: ModelOptions, address?: string): Endpoint {
  const baseUrl = baseUrlOf(service, address ?? options.baseUrl);
  const isOneOfMany = address && !service.baseUrl;
  const own = isOneOfMany
    ? { ...service, keyVariable: `${service.keyVariable}_${hostInCapitals(baseUrl)}` }
    : service;
  return { service: own, baseUrl, apiKey: keyOf(own, options), isInName: address !== undefined };
}

function hostInCapitals(baseUrl: string): string {
  return new URL(baseUrl).host.toUpperCase().replace(/\W/g, '_');
}

export function keyFromEnvironment({ keyVariable }: Service): string | undefined {
  return variable(keyVariable);
}

export function keyRemedy({ keyVariable, keyUrl }: Service): string {
  const source = keyUrl ? ` Keys are at ${keyUrl}.` : '';
  return `${keyVariable ? `Set ${keyVariable}, or enter` : 'Enter'} a key in the editor's model picker.${source}`;
}

function keyOf(service: Service, options: ModelOptions): string | undefined {
  const key = options.apiKey?.trim() || keyFromEnvironment(service);
  if (!key && service.keyUrl) {
    throw new ModelFault('bad-key', `${service.name} needs an API key. ${keyRemedy(service)}`);
  }
  if (key && /[^!-~]/.test(key)) {
    throw new ModelFault(
      'bad-key',
      `The ${service.name} key holds a space or a character that no key has. Copy it again.`,
    );
  }
  return key;
}

/** The address in one spelling, however it was pasted. */
export function baseUrlOf(service: Service, given?: string): string {
  const text = given?.trim() || variable(service.baseUrlVariable) || service.baseUrl;
  const example = 'such as http://localhost:8080/v1';
  if (!text) throw new UserError(`The provider "${service.id}" needs a base URL (--base-url), ${example}.`);
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new UserError(`The base URL must be an http or https address, ${example}.`);
  }
  if (url.searchParams.has('api-version')) {
    throw new UserError(
      `For Azure OpenAI, give the base URL ${url.origin}/openai/v1, and the deployment's name as the model.`,
    );
  }
  if (url.username || url.password || url.search) {
    throw new UserError(`The base URL cannot hold a password or a query. ${keyRemedy(service)}`);
  }
  // People often paste the whole address from a curl example.
  return url.origin + url.pathname.replace(/(\/(chat\/completions|responses|v1\/messages))?(?<!\/)\/*$/, '');
}

function variable(name: string | undefined): string | undefined {
  return (name && process.env[name]?.trim()) || undefined;
}
