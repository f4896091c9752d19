// What each grammar calls the constructs that steer execution.
import type { Family } from '../../../codemap/facts.ts'

export type Role =
  | 'block'
  /** A heading and a block that always runs: `with`, `using`. */
  | 'scope'
  | 'label'
  | 'if'
  | 'loop'
  | 'do'
  | 'switch'
  | 'arm'
  | 'try'
  | 'catch'
  | 'finally'
  | 'return'
  | 'throw'
  | 'break'
  | 'continue'
  | 'goto'

export interface FlowGrammar {
  /** Node types, separated by spaces, beside those of `COMMON`. */
  roles: Partial<Record<Role, string>>
  /** The arms that run on into the next one. */
  fallsThrough?: string
  /** `break` leaves a switch, not only a loop. */
  breaksSwitch?: true
  /** A switch of this type always takes one of its arms. */
  exhaustive?: string
}

const COMMON: FlowGrammar['roles'] = {
  block: 'block else_clause',
  label: 'labeled_statement',
  if: 'if_statement',
  loop: 'for_statement while_statement',
  do: 'do_statement',
  switch: 'switch_statement',
  try: 'try_statement',
  catch: 'catch_clause',
  finally: 'finally_clause',
  return: 'return_statement',
  throw: 'throw_statement',
  break: 'break_statement',
  continue: 'continue_statement',
  goto: 'goto_statement',
}

const EXPRESSIONS = {
  if: 'if_expression',
  return: 'return_expression',
  break: 'break_expression',
  continue: 'continue_expression',
}

export const GRAMMARS: Partial<Record<Family, FlowGrammar>> = {
  javascript: {
    roles: { block: 'statement_block', loop: 'for_in_statement', arm: 'switch_case switch_default' },
    fallsThrough: 'switch_case switch_default',
    breaksSwitch: true,
  },
  python: {
    roles: {
      scope: 'with_statement',
      if: 'elif_clause',
      switch: 'match_statement',
      arm: 'case_clause',
      catch: 'except_clause except_group_clause',
      throw: 'raise_statement',
    },
  },
  go: {
    roles: {
      block: 'statement_list',
      switch: 'expression_switch_statement type_switch_statement select_statement',
      arm: 'expression_case type_case communication_case default_case',
    },
    breaksSwitch: true,
    exhaustive: 'select_statement',
  },
  rust: {
    roles: {
      ...EXPRESSIONS,
      block: 'unsafe_block',
      loop: 'for_expression while_expression loop_expression',
      switch: 'match_expression',
      arm: 'match_arm',
    },
    exhaustive: 'match_expression',
  },
  java: {
    roles: {
      block: 'constructor_body',
      scope: 'synchronized_statement',
      loop: 'enhanced_for_statement',
      switch: 'switch_expression',
      arm: 'switch_block_statement_group switch_rule',
      try: 'try_with_resources_statement',
    },
    fallsThrough: 'switch_block_statement_group',
    breaksSwitch: true,
  },
  c: {
    roles: { block: 'compound_statement', loop: 'for_range_loop', arm: 'case_statement' },
    fallsThrough: 'case_statement',
    breaksSwitch: true,
  },
  csharp: {
    roles: {
      block: 'arrow_expression_clause',
      scope: 'using_statement lock_statement',
      loop: 'foreach_statement',
      switch: 'switch_expression',
      arm: 'switch_section switch_expression_arm',
    },
    fallsThrough: 'switch_section',
    breaksSwitch: true,
    exhaustive: 'switch_expression',
  },
  zig: {
    roles: {
      ...EXPRESSIONS,
      block: 'block_expression labeled_statement',
      loop: 'for_expression while_expression',
      switch: 'switch_expression',
      arm: 'switch_case',
    },
    exhaustive: 'switch_expression',
  },
}

/** The role of each node type. */
export const rolesOf = ({ roles }: FlowGrammar): Map<string, Role> =>
  new Map(
    [...Object.entries(COMMON), ...Object.entries(roles)].flatMap(([role, types]) =>
      types.split(' ').map((type) => [type, role as Role] as const),
    ),
  )
