import { window, type ExtensionContext } from 'vscode';
import { messageOf, UserError } from '../../errors';
import type { SitePurpose } from '../../jobs/host';
import { LeetCodeClient } from '../../leetcode/client';
import { parseCookie, signInSteps, termsNotice, type Credentials } from '../../leetcode/cookie';
import { isFault, LeetCodeError } from '../../leetcode/faults';
import { siteOf, type Site } from '../../leetcode/locator';
import { setting } from '../settings';

/** The user's standing with each LeetCode site. Cookies live in SecretStorage, under the address that they are for. */
export class Accounts {
  private readonly clients = new Map<Site, { cookie?: string; client: LeetCodeClient }>();

  constructor(
    private readonly context: ExtensionContext,
    private readonly onWait: (message: string) => void,
    private readonly onSignIn: (news: string) => void,
  ) {}

  /** The first time that the user asks something of the site, it says what that means. The contest guard does not wait for that. */
  async client(site?: string, purpose: SitePurpose = 'fetch'): Promise<LeetCodeClient> {
    if (purpose !== 'guard') await this.acceptTerms();
    const client = await this.clientOf(siteOf(site) ?? setting('leetcode.site'));
    if (purpose === 'submit') client.requireCookie();
    return client;
  }

  get hasAcceptedTerms(): boolean {
    return Boolean(this.context.globalState.get('leetcode.termsAccepted'));
  }

  async signIn(): Promise<void> {
    await this.acceptTerms();
    const site = setting('leetcode.site');
    const pasted = await window.showInputBox({
      title: `Sign in to ${site}`,
      prompt: signInSteps.map((step, index) => `${index + 1}. ${step}`).join(' '),
      placeHolder: 'The Cookie header, or the values of LEETCODE_SESSION and csrftoken',
      password: true,
      ignoreFocusOut: true,
      validateInput: (text) => (text ? cookieFault(text) : undefined),
    });
    if (!pasted) return;
    const credentials = parseCookie(pasted);
    const { username } = await this.connect(site, credentials)
      .account()
      .catch((error: unknown) => {
        if (!isFault(error, 'expired')) throw error;
        const remedy = 'Check that your browser is signed in there, and copy the whole Cookie header again.';
        throw new LeetCodeError('signed-out', `${site} does not know this cookie. ${remedy}`);
      });
    await this.context.secrets.store(
      secretName(site),
      `LEETCODE_SESSION=${credentials.session}; csrftoken=${credentials.csrfToken}`,
    );
    window.setStatusBarMessage(`Signed in to ${site} as ${username}`, 8000);
    this.onSignIn(`You are now signed in to ${site}.`);
  }

  async signOut(): Promise<void> {
    for (const site of ['leetcode.com', 'leetcode.cn'] as const)
      await this.context.secrets.delete(secretName(site));
    this.clients.clear();
    window.setStatusBarMessage('Signed out of LeetCode', 8000);
  }

  /** A client holds the pacing, so it is kept for as long as the cookie stays the same. */
  private async clientOf(site: Site): Promise<LeetCodeClient> {
    const cookie = await this.context.secrets.get(secretName(site));
    const kept = this.clients.get(site);
    if (kept && kept.cookie === cookie) return kept.client;
    const client = this.connect(site, cookie ? parseCookie(cookie) : undefined);
    this.clients.set(site, { cookie, client });
    return client;
  }

  private connect(site: Site, credentials?: Credentials): LeetCodeClient {
    return new LeetCodeClient({ site, credentials, baseUrl: addressOf(site), onWait: this.onWait });
  }

  private async acceptTerms(): Promise<void> {
    if (this.hasAcceptedTerms) return;
    const answer = await window.showWarningMessage(
      'Connect to LeetCode?',
      { modal: true, detail: termsNotice },
      'Connect',
    );
    if (!answer)
      throw new UserError("Assay has not contacted LeetCode. Paste the problem's statement instead.");
    await this.context.globalState.update('leetcode.termsAccepted', true);
  }
}

/** Only the environment can put another server in the site's place; no setting or file can. */
function addressOf(site: Site): string {
  const standIn = process.env.ASSAY_LEETCODE_URL;
  return standIn && !siteOf(URL.parse(standIn)?.hostname) ? standIn : `https://${site}`;
}

function secretName(site: Site): string {
  return `cookie.${addressOf(site)}`;
}

function cookieFault(text: string): string | undefined {
  try {
    parseCookie(text);
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}
