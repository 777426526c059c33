// One answer from a source, kept current.
import { useEffect, useState } from "../vendor/preact.js";

/**
 * Asks again when the question or `version` changes; a null path asks nothing. The last data stays
 * until the next comes, so that nothing flickers, unless it was about another `subject`.
 */
export function useRequest(source, path, options, version, subject = path) {
  const question = JSON.stringify([path, options, version]);
  const asked = JSON.stringify([path, { ...options, snapshot: null }]);
  const [state, setState] = useState({});
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    if (path === null) return undefined;
    const asking = new AbortController();
    // A refresh that gets no answer keeps what is shown: the page says that it is offline.
    const keeps = (before, { error }) =>
      error && !error.status && before.data && before.subject === subject && before.asked === asked;
    const settle = (outcome) =>
      asking.signal.aborted ||
      setState((before) => (keeps(before, outcome) ? { ...before, question } : { question, asked, options, subject, ...outcome }));
    source.get(path, options, asking.signal).then((data) => settle({ data }), (error) => settle({ error }));
    return () => asking.abort();
  }, [question, attempt]);
  const fresh = state.question === question;
  return {
    data: path !== null && state.subject === subject ? state.data : undefined,
    error: fresh ? state.error : undefined,
    question: state.question, // that `data` answers, and its options
    options: state.options,
    busy: path !== null && !fresh,
    retry() {
      setState({});
      setAttempt(attempt + 1);
    },
  };
}
