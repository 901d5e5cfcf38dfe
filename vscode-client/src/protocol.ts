/** What the server offers beyond the standard. docs/editors.md describes each message. */

import { NotificationType, RequestType, type Range } from "vscode-languageclient/node";

export const LANGUAGES = ["markdown", "mdx", "plaintext", "restructuredtext", "latex", "tex"];

export interface Place {
  uri: string;
  range: Range;
  text: string;
}

export interface Budget {
  words?: number;
  sentences?: number;
  ratio?: number;
}

export interface SummaryRequest extends Budget {
  uri?: string;
  uris?: string[];
  range?: Range;
  query?: string;
  rewrite?: boolean;
}

export interface Summary {
  text: string;
  sentences: Place[];
  changes: { message: string }[];
}

export interface Status {
  uri: string;
  summaries: number;
  counts: Record<"supported" | "doubtful" | "unsupported" | "unchecked", number>;
  model: "ready" | "working" | "loading" | "absent" | "off";
  problems: string[];
}

export const keySentences = new RequestType<
  { uri: string; always: boolean },
  { version: number; ranges: Range[] } | null,
  void
>("gistline/keySentences");

export const highlightsChanged = new NotificationType<{ enabled: boolean | null }>("gistline/highlightsChanged");

export const statusChanged = new NotificationType<Status>("gistline/status");
