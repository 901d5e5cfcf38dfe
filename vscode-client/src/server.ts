/** The server's life: finding it, starting it, and starting it again. */

import { homedir } from "node:os";
import * as vscode from "vscode";
import {
  CloseAction,
  DidChangeConfigurationNotification,
  ErrorAction,
  ExecuteCommandRequest,
  LanguageClient,
  type LanguageClientOptions,
  type StaticFeature,
} from "vscode-languageclient/node";
import { userExecutable } from "./executable";
import { Installer } from "./installer";
import { LANGUAGES } from "./protocol";
import { chosenSettings } from "./settings";

const DRAWS_ITS_OWN: StaticFeature = {
  fillClientCapabilities: (capabilities) => (capabilities.experimental = { gistline: true }),
  initialize: () => undefined,
  getState: () => ({ kind: "static" }),
  clear: () => undefined,
};

const CRASH_WINDOW = 180_000; // milliseconds
const MOST_CRASHES = 4;

export class Server implements vscode.Disposable {
  private client: LanguageClient | undefined;
  private starting: Promise<void> | undefined;
  private startsAgain = false;
  private crashes: number[] = [];
  private readonly installer: Installer;
  private readonly created = new vscode.EventEmitter<LanguageClient>();
  private readonly stateChanged = new vscode.EventEmitter<LanguageClient | undefined>();

  /** Fires before a client starts, which is the time to add handlers. */
  readonly onCreated = this.created.event;
  /** Fires with the client whenever the server comes up, a recovery included, and with nothing when it stops. */
  readonly onStateChanged = this.stateChanged.event;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly log: vscode.LogOutputChannel,
  ) {
    this.installer = new Installer(context, log);
    context.subscriptions.push(
      vscode.workspace.onDidChangeConfiguration((change) => {
        if (change.affectsConfiguration("gistline.path")) {
          void this.restart();
        } else if (change.affectsConfiguration("gistline")) {
          const settings = { gistline: chosenSettings(context) };
          void this.running?.sendNotification(DidChangeConfigurationNotification.type, { settings });
        }
      }),
    );
  }

  get running(): LanguageClient | undefined {
    return this.client?.isRunning() ? this.client : undefined;
  }

  /** Requests made during a restart add up to one more. */
  restart(): Promise<void> {
    this.startsAgain = true;
    return (this.starting ??= this.restartWhileAsked().finally(() => (this.starting = undefined)));
  }

  /** The running client. A command is a reason to try starting again. */
  async require(): Promise<LanguageClient> {
    if (!this.running) {
      await (this.starting ?? this.restart());
    }
    if (!this.running) {
      throw new vscode.CancellationError();
    }
    return this.running;
  }

  /** Runs one of the server's commands. If it takes long, it shows progress and can be cancelled. */
  async execute<Result>(title: string, command: string, argument: object): Promise<Result> {
    const client = await this.require();
    const source = new vscode.CancellationTokenSource();
    const result = client.sendRequest(ExecuteCommandRequest.type, { command, arguments: [argument] }, source.token);
    const timer = setTimeout(() => {
      const options = { location: vscode.ProgressLocation.Notification, title, cancellable: true };
      void vscode.window.withProgress(options, (_, token) => {
        token.onCancellationRequested(() => source.cancel());
        return result.catch(() => undefined);
      });
    }, 400);
    try {
      return (await result) as Result;
    } catch (error) {
      throw source.token.isCancellationRequested ? new vscode.CancellationError() : error;
    } finally {
      clearTimeout(timer);
    }
  }

  async dispose(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    await client?.dispose().catch((error: Error) => this.log.warn(error.message));
  }

  private async restartWhileAsked(): Promise<void> {
    while (this.startsAgain) {
      this.startsAgain = false;
      await this.dispose();
      this.stateChanged.fire(undefined);
      try {
        const command = (await userExecutable()) ?? (await this.installer.installed()) ?? (await this.installer.offer());
        await (command ? this.start(command) : undefined);
      } catch (error) {
        void vscode.window
          .showErrorMessage(`Gistline cannot start: ${(error as Error).message}.`, "Show Log")
          .then((choice) => choice && this.log.show());
      }
    }
  }

  /** The client library's own recovery would race with a restart, so both take the same way. */
  private recover(): void {
    this.crashes = [...this.crashes.filter((time) => Date.now() - time < CRASH_WINDOW), Date.now()];
    if (this.crashes.length <= MOST_CRASHES) {
      void this.restart();
    } else {
      this.stateChanged.fire(undefined);
      void vscode.window.showErrorMessage('Gistline keeps stopping. "Gistline: Show Log" may say why.');
    }
  }

  private async start(command: string): Promise<void> {
    const options: LanguageClientOptions = {
      documentSelector: LANGUAGES.flatMap((language) => ["file", "untitled"].map((scheme) => ({ language, scheme }))),
      outputChannel: this.log,
      errorHandler: {
        error: () => ({ action: ErrorAction.Continue, handled: true }),
        closed: () => {
          setTimeout(() => this.client === client && this.recover()); // once the client has cleaned up
          return { action: CloseAction.DoNotRestart, handled: true };
        },
      },
      middleware: {
        workspace: { configuration: () => [chosenSettings(this.context)] },
        // Decorations stand in for the tokens, which would replace Markdown's own colours.
        provideDocumentSemanticTokens: () => null,
        provideDocumentRangeSemanticTokens: () => null,
      },
    };
    this.log.info(`Starting ${command}`);
    const client: LanguageClient = new LanguageClient("gistline", "Gistline", { command, args: ["serve"], options: { cwd: homedir() } }, options);
    client.registerFeature(DRAWS_ITS_OWN);
    this.created.fire((this.client = client));
    await client.start();
    this.stateChanged.fire(client);
  }
}
