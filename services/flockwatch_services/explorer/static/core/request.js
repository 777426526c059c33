// One answer from a source, kept current.
import { useEffect, useState } from "../vendor/preact.js";

/**
 * Asks again when the question or `version` changes; a null path asks nothing. The last data stays
 * until the next comes, so that nothing flickers, unless it was about another `subject`.
 */
export function useRequest(source, path, options, version, subject = path) {
  const question = JSON.stringify([path, options, version]);
  const [state, setState] = useState({});
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    if (path === null) return undefined;
    const asking = new AbortController();
    const settle = (outcome) => asking.signal.aborted || setState({ question, options, subject, ...outcome });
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
