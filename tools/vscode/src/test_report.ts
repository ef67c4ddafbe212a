export interface TestResult {
  name: string;
  outcome: "passed" | "failed" | "skipped";
  /** Why it failed. */
  message: string;
  /** What it wrote with printh. */
  output: string;
}

/** Reads what `cantrip test --tap FILE` has written. */
export function readReport(tap: string, file: string): TestResult[] {
  const results: TestResult[] = [];
  // The last line has the totals.
  for (const line of tap.trimEnd().split("\n").slice(0, -1)) {
    const verdict = /^(not )?ok \d+ - ((?:\\.|[^\\#])*?)( # .*)?$/s.exec(line);
    const last = results.at(-1);
    if (verdict) {
      const [, not, title, directive] = verdict;
      const name = title.replace(/\\(.)/g, "$1").slice(`${file}: `.length);
      const outcome = directive ? "skipped" : not ? "failed" : "passed";
      results.push({ name, outcome, message: "", output: "" });
    } else if (last && line.startsWith("# printh: ")) {
      last.output += `${line.slice("# printh: ".length)}\n`;
    } else if (last) {
      last.message += `${line.slice("# ".length)}\n`;
    }
  }
  return results;
}
