// What the parts of a decision are called. Each pattern is held against a name as `normalName` gives it.

function anyOf(...patterns: string[]): RegExp {
  return new RegExp(`^(?:${patterns.join('|')})$`)
}

export const FORCES = anyOf(
  '(the )?((key|main|driving|competing|design|decision|architectural) )?forces( (at play|in play|at work|in tension|considered))?',
  '(the )?((key|main) )?(decision|design|architectur(e|al)|key)[ -](drivers?|factors)|drivers',
  '(decision|selection)[ -]criteria',
  '(les )?(moteurs|facteurs|crit[eè]res) (de (la )?d[eé]cision|d[eé]cisionnels|de choix)|(les )?forces en (pr[eé]sence|jeu)|les motivations',
  'entscheidungs(treiber|faktoren|kriterien)|einflussfaktoren|kräfte',
  '(factores|criterios|impulsores|motivadores) de (la )?decisi[oó]n|fuerzas',
  '(fatores|crit[eé]rios|motivadores|direcionadores|drivers) d[ae] decis[aã]o|forças',
  '(fattori|criteri|driver) (decisionali|di decisione|della decisione)|forze',
  'beslis(sings)?(factoren|criteria)|czynniki decyzyjne|kryteria decyzji',
  '(факторы|критерии|драйверы) (принятия )?(решения|выбора)',
  '[决決]策(驱动|驅動)?(因素|力)|驱动因素|决策标准',
  '(意思)?決定の?(要因|ドライバー?)|判断基準|(의사 ?)?결정 ?(요인|동인|기준)',
)

/** Names that mean forces only as they stand: "Test requirements" does not. */
export const CONSTRAINTS = anyOf(
  'constraints|requirements',
  'contraintes|exigences|randbedingungen|anforderungen|restricciones|requisitos|restrições|vincoli|requisiti',
  'ограничения|требования|约束(条件)?|需求|制約(条件|事項)?|要件|제약 ?(조건|사항)|요구 ?사항',
)

/** Names that mean forces where they stand before the decision. */
export const EARLY_CONSTRAINTS = anyOf(
  '(the|key|main|core|hard|design|technical|business|architectural|functional|non-functional) (constraints|requirements)',
  '(evaluation )?criteria',
)

export const OPTIONS = anyOf(
  '(the )?((considered|evaluated|rejected|other|possible) )?(options|alternatives)( (considered|evaluated|rejected|explored|analysis))?',
  'pros and cons of the options',
  '(options|alternatives|solutions) (envisagées|considérées)|(betrachtete )?(optionen|alternativen)',
  '(opciones|opções|alternativas)( consideradas)?|(opzioni|alternative) considerate',
  '(рассмотренные )?(варианты|альтернативы)|(考虑的|备选|候选)(选项|方案)|(検討した)?選択肢|代替案',
)

export const STATUS = anyOf(
  '((adr|decision|current) )?status|state',
  'statut|état|estado|estatus|stato|situação|статус|状态|狀態|ステータス|状態|상태',
)

export const DATE = anyOf('(decision )?date|decided( on)?|created|datum|fecha|data|дата|日期|日付|날짜')

export const CONTEXT =
  /^(the )?(context|kontext|contesto|background|problem|контекст|背景|上下文|コンテキスト|배경|맥락)/

export const DECISION = anyOf(
  '(the |proposed |final |our )?decisions?( (outcome|made|taken|summary|statement|\\d+))?|chosen option',
  '(résultat de la )?décision|entscheidung(sergebnis)?|(resultado de la )?decisión|(resultado da )?decisão|decisione',
  'besluit|decyzja|решение|[决決][策定](结果|事項|内容)?|결정',
)

export const CONSEQUENCES = /^(cons[eé]quences|konsequenzen|consecuencias|rationale)/
export const SUPERSEDED_BY = anyOf('(super[sc]eded|replaced)[ _-]?by')
export const SUPERSEDES = anyOf('super[sc]edes|replaces')
