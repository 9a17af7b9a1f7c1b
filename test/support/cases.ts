import { withCase, type Case } from '../../src/problem/problem';
import { changeProblem } from '../../src/store/problem-file';

export const addCase = (file: string, added: Case) =>
  changeProblem(file, (stored) => withCase(stored, added));
