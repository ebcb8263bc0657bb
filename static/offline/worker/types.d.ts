/** What offline/pages.py tells the service worker about this version of the app. */
interface AppPlan {
  /** Changes whenever one of the `assets` does. */
  version: string;
  assets: string[];
  /** That of the only tables that this version can dress from. */
  tablesFormat: number;
  shells: Shell[];
  unreachable: string;
  /** Those that the server would have sent with a page. */
  headers: Record<string, string>;
  /** Where the share sheet posts, and the page that offers its pictures. */
  sharing: { from: string; to: string };
  /** A small file whose arrival shows that the connection is good. */
  probe: string;
  patienceMs: number;
}

/** Each `pattern` is a regular expression for a path, with a group for each argument. */
interface Shell {
  pattern: string;
  html: string;
  carries: { route: string; pattern: string }[];
}
