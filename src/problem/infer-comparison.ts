import type { Comparison } from './comparison';
import type { Case, Problem } from './problem';
import { typesOf, type Signature } from './signature';
import { tryParseValue, type Value } from './values';

type Mode = Comparison['mode'];

/** What a statement says, and what kind of answer it wants. */
interface Reading {
  task: string;
  /** The explanations of its examples. */
  notes: string;
  answers: Value[];
  /** Whether an explanation accepts a list that is more than a reordering of its example's. */
  showsOtherAnswer: boolean;
}

/** A site's examples show five decimals, so nothing finer can be asked of them. */
const defaultTolerance = 1e-5;

const anyOf = (...patterns: RegExp[]): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join('|'), 'i');

const offersChoice = anyOf(
  /\b(return|print|output) (the (index|position|size) (of|to) )?any\b(?! order)/,
  /\bany (one )?(of them|answer|solution|valid \w+) (will|would|is|can) (be )?(accepted|considered|fine|returned|printed|acceptable)/,
  /\b(multiple|many|several) (valid |correct |possible )?(answers|solutions) (are (allowed|accepted)|so you)/,
  /\b(only need to|may|can) (return|print|output) (either|one of)/,
  /(返回|输出|给出|打印)(其中|它们中|他们中)?的? ?(任意|任何|任一)(?! ?的? ?(顺序|次序))/,
  /(任意|任何|任选)(其中)?一?[个种组条][^。\n]{0,12}(即可|均可|都可|皆可|正确)|返回其中一[个种]|答案不唯一/,
);
/** The further ways in which contest statements say so. */
const acceptsAnyOutput = anyOf(
  /\b(multiple|many|several|more than one) [^.\n]{0,80}\b(any (one )?of (them|those|these)|any will|any such|you (may|can) (print|output|choose) (any|whichever))/,
  /\bany (such |valid |correct )?\w+ (satisf|that satisf|that meets|meeting)[^.\n]{0,60}\b(accepted|correct)/,
  /\b(print|output|find|construct|show) one (such|possible|valid|of the (possible|optimal|solutions))\b/,
  /(どれ|いずれ|どちら|どの[^。\n]{0,12})を(出力|答え|選ん)[^。\n]{0,6}[てで]も|(どれ|いずれ)でも(正解|構|かま|よ|良)/,
  /(いずれか|どれか|うち|ものを|例を?)の? ?[1一ひ]と?つ[^。\n]{0,4}(出力|求め|構[築成])/,
  /(выведите|вывести) люб/,
);
const namesAlternative = anyOf(
  /\balso (be )?(an? )?(accepted|acceptable|valid|correct|considered (correct|valid))|\b(would|will) be accepted as well/,
  /\b(another|other) (valid|accepted|correct|possible) (answer|output|solution|ordering|tree)|\bone possible answer/,
  /\bboth are accepted|\b(multiple|many) (correct|valid) answers/,
  /也(是|算|被视为|被认为是|将被视为|会被视为)(一个|一种)?(正确|有效|合法|可行|符合)|也(会|将|可以)?被接受|另一[个种](正确|有效|可行)|一个可能的答案/,
);
const acceptsOtherOutput =
  /\b(outputs?|answers?|solutions?)\b[^.\n]{0,80}\b(also (be )?(accepted|considered correct|correct)|accepted as well)|(出力し|答え)ても正解/i;
const freesOrder = anyOf(
  /\b(return|answer|output|result|print)[^.\n]{0,160}\bin (any|arbitrary|no particular) order/,
  /\b(may|can) (be|appear) in any order/,
  /\border\b[^.\n]{0,60}\b(does not|doesn't|do not|don't) matter|\border\b[^.\n]{0,40}\bnot important/,
  /\border of the elements (may|can) be changed/,
  /(返回|答案|输出|结果)[^。\n]{0,40}(任意|任何) ?的? ?(顺序|次序)|(任意|任何) ?(顺序|次序)[^。\n]{0,12}(返回|输出|排列)/,
  /顺序(不限|无关|不重要|不作要求|任意)|不考虑[^。\n]{0,10}顺序|任意の順(番|序)?で出力/,
);
const asksForAll = anyOf(
  /\b(return|find|generate|list|print)s? (an? (list|array) (of|containing) )?(all|every)\b/,
  /(返回|找出|找到|打印|生成|列出|计算)[^。\n]{0,14}(所有|全部)|所有[^。\n]{0,6}(排列|组合|子集)/,
);
const fixesOrder = anyOf(
  /\bsort(ed)?\b|\b(ascending|descending|increasing|decreasing|lexicographic\w*|same|this|that|original) order|\bin (the )?order\b|\border(ed)? by|\bspiral|\btraversal/,
  /升序|降序|排序|递增|递减|字典序|从小到大|从大到小|顺序/,
);
/** Collections whose own elements have no order either. */
const holdsSets = anyOf(
  /\b(triplets|quadruplets|subsets|combinations|anagrams|groups|connections)\b/,
  /\b(in|within|of) each (list|group|row|array)\b[^.\n]{0,40}any order/,
  /\b(indices|integers|values|numbers|elements)\b[^.\n]{0,40}\bin any order/,
  /三元组|四元组|子集|组合|异位词|变位词/,
);
const drawsAtRandom =
  /\b(returns?|picks?|shuffles?)\b[^.\n]{0,40}\brandom|\brandomly (pick|output|generate|shuffle)|\buniform random|随机地? ?(返回|选|取|获取|打乱)|概率/i;
/** Many trees or texts fit such a description, though the statement may not say so. */
const underdetermined =
  /\b(convert|construct|build|create)[^.\n]{0,40}height-balanced|高度(最小|平衡)的?二叉搜索树/i;

/** The leeway that a plain task seems to give. It may lead to a question, and never to a verdict. */
export function hintedLeeway({ task, constraints }: Problem): {
  order: boolean;
  choice: boolean;
  tolerance?: number;
} {
  const text = `${task}\n${constraints}`.replace(/[*`]/g, '');
  return { order: freesOrder.test(text), choice: offersChoice.test(text), tolerance: statedTolerance(text) };
}

/** The comparison that a site's statement implies. */
export function impliedComparison(problem: Problem, signature: Signature | undefined): Comparison {
  const task = `${problem.task}\n${problem.constraints}`.replace(/[*`]/g, '').replace(/[^\S\n]+/g, ' ');
  const expected = problem.examples.flatMap((example) => example.expected ?? []);
  const reading: Reading = {
    task,
    notes: problem.examples.map(({ explanation = '' }) => explanation).join('\n'),
    answers: expected.map((text) => tryParseValue(text) ?? (/^[^[]*\[.*\]/s.test(text) ? [] : text)),
    showsOtherAnswer: problem.examples.some(acceptsOtherElements),
  };
  const isStdin = signature?.shape === 'stdin';
  const hasFloats =
    expected.some((text) => /\d\.\d/.test(text.replace(/"[^"]*"/g, ''))) ||
    (signature !== undefined && typesOf(signature).some(({ kind }) => kind === 'double'));
  const ignoreCase =
    isStdin &&
    /\bin any (letter )?case\b|\bcase[- ]insensitive|大文字と?小文字[はを]区別(され|し)(ない|ません)|不区分大小写/i.test(
      task,
    );
  return {
    mode: modeOf(reading, signature),
    ...(hasFloats && { tolerance: Math.max(statedTolerance(task) ?? 0, defaultTolerance) }),
    ...(ignoreCase && { ignoreCase }),
  };
}

function modeOf(reading: Reading, signature?: Signature): Mode {
  const { task, notes, answers } = reading;
  switch (signature?.shape) {
    case 'sql':
      return sqlMode(task);
    case 'stdin':
      if (offersChoice.test(task) || acceptsAnyOutput.test(task) || acceptsOtherOutput.test(notes))
        return 'several-answers';
      return freesOrder.test(task) ? 'any-order' : 'exact';
    case 'round-trip':
      return 'exact';
    case 'class':
      if (drawsAtRandom.test(task) || offersChoice.test(task)) return 'several-answers';
      return freesOrder.test(task) ? 'any-order' : 'exact';
    default:
      break;
  }
  if (answers.length > 0 && answers.every((answer) => typeof answer === 'boolean')) return 'exact';
  if (offersChoice.test(task) || underdetermined.test(task)) return 'several-answers';
  // Where the answer is a number, an explanation's other ways are only other ways to reach it.
  if (answers.length > 0 && answers.every((answer) => typeof answer === 'number')) return 'exact';
  const isList = answers.length === 0 || answers.some((answer) => Array.isArray(answer));
  if (!isList)
    return namesAlternative.test(`${task}\n${notes}`) || freesOrder.test(task) ? 'several-answers' : 'exact';
  return listMode(reading);
}

function listMode({ task, notes, answers, showsOtherAnswer }: Reading): Mode {
  const isNested = answers.some(
    (answer) => Array.isArray(answer) && answer.some((item) => Array.isArray(item)),
  );
  const anyOrder = isNested && holdsSets.test(task) ? 'any-order-nested' : 'any-order';
  if (showsOtherAnswer || /\bany order (that|which|such)/i.test(task)) return 'several-answers';
  if (freesOrder.test(task) || freesOrder.test(notes)) return anyOrder;
  if (namesAlternative.test(`${task}\n${notes}`)) return 'several-answers';
  const request = task
    .split(/(?<=\.)\s|[。\n]/)
    .filter((sentence) => /\b(return|order|generate|print)|返回|顺序|打印|输出/i.test(sentence));
  return asksForAll.test(task) && !request.some((sentence) => fixesOrder.test(sentence)) ? anyOrder : 'exact';
}

function acceptsOtherElements({ expected = '', explanation = '' }: Case): boolean {
  const elementsOf = (text: string): string => (text.match(/-?\w+/g) ?? []).sort().join();
  const sentences = explanation.split(/\n|(?<!etc)\. /).filter((sentence) => namesAlternative.test(sentence));
  const lists = sentences.flatMap((sentence) => sentence.match(/\[(?:[^[\]]|\[[^[\]]*\])*\]/g) ?? []);
  return lists.some((list) => elementsOf(list) !== elementsOf(expected));
}

/** Rows have no order unless the statement gives them one. */
function sqlMode(task: string): Mode {
  const ordersRows =
    /\b(order|sort)(ed)? (them |it |the \w+( table)? )?(by|in)\b|\b(ascending|descending)\b|升序|降序|排序/i;
  return ordersRows.test(task) && !/\bin any order|任意顺序/i.test(task) ? 'exact' : 'any-order';
}

/** "within 10^-6 of the actual answer". */
function statedTolerance(task: string): number | undefined {
  const exponent = /(?:within|error|exceed|误差)[^.\n]{0,60}?(?:10\s*(?:\^\s*)?[{(]?|1e)[-−](\d{1,2})/i.exec(
    task,
  )?.[1];
  return exponent ? Number(`1e-${exponent}`) : undefined;
}
