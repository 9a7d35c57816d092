/** Every stored result, in order. `query` narrows them, as in `&round=2`. */
export async function allResults(server, query = "") {
  const results = [];
  for (let page = { next: 0, more: true }; page.more;) {
    page = (await server.api(`api/results?after=${page.next}${query}`)).body;
    results.push(...page.results);
  }
  return results;
}
