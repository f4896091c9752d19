import type { Severity } from '../../../records/finding.ts'
import { propertyOf } from '../shapes.ts'
import { byArgument, type Judge, type Rule, type Sink, verdictOn } from '../sink.ts'
import { isBuilt, isConstant, type Value } from '../value.ts'

const READS_OR_WRITES =
  /^[\s(]*(?:select\s.*\bfrom\b|select\s+\w+\(|(?:insert|replace)\s+(?:\w+\s+){0,2}into\b|update\s.*\bset\b|delete\s+from\b|merge\s+into\b|with\s.*\bas\s*\(|(?:call|exec)\s+\w)|^\0\s*where\s/is
const LEADING_COMMENTS = /^(?:\s|\\n|--.*|\/\*[^*]*\*\/)+/
const DEFINES = /^\s*(?:create|alter|drop|truncate|grant)\s/i
const AS_VALUE =
  /(?:[=<>]|\b(?:i?like|limit|offset|between|in\s*\(|values\s*\([^)]*))\s*\0|(?:[=<>(,]|\bi?like)\s*N?'[^'\0]*\0|(?:=|\blike)\s*\\?"%?\0/i
const AS_TABLE = /\b(?:from|into|update|join)\s+[\w\0"`\\[\].]+|\0\.\w/gi
const DATABASE = /(?:db|database|cur|cursor|conn|connection|pool|stmt|statement|knex|sequelize)$/i

function rate({ text, input }: Value): Severity | undefined {
  const value = { text: text.replace(LEADING_COMMENTS, ''), input }
  if (isConstant(value)) return undefined
  // A definition takes no parameters, so building one is the only way.
  if (DEFINES.test(value.text)) return value.input ? 'high' : 'low'
  if (!READS_OR_WRITES.test(value.text)) return undefined
  if (value.input || AS_VALUE.test(value.text)) return 'high'
  // Nor can a table's name be one.
  return isConstant({ ...value, text: value.text.replace(AS_TABLE, '') }) ? 'low' : 'medium'
}

const statement: Judge = ({ args, named, receiver, trace, follow }) => {
  const values = [...args.slice(0, 3), ...named.values()].map((argument) =>
    trace((follow(argument).type === 'object' && propertyOf(follow(argument), /^(?:sql|text|query)$/)) || argument),
  )
  const [first] = values
  if (first?.input && !isBuilt(first) && args[0]?.type !== 'object' && DATABASE.test(receiver?.text ?? ''))
    return { severity: 'high', value: first }
  return values.map((value) => verdictOn(value, rate)).find(Boolean)
}

const fragment = byArgument((value) => {
  if (!isBuilt(value)) return undefined
  return value.input ? 'high' : AS_VALUE.test(value.text) ? 'medium' : undefined
})

// These names are common, so a file must also hold some SQL, or a request and a database.
const HOLDS_SQL =
  /["'`](?:[\s(]|\\n)*(?:--|\/\*|(?:select|insert|replace|update|delete|merge|with|call|exec|create|alter|drop|truncate|grant|where)\b)|\bWHERE\b|\breq(?:uest)?\.|@Request/i

const statements = (names: string): Sink => ({ names, needs: HOLDS_SQL, judge: statement })
const fragments = (names: string): Sink => ({ names, judge: fragment })

export const sql: Rule = {
  kind: 'sql-injection',
  cleans: /escape|quote|saniti[sz]|placeholder|Identifier$|Literal$|^mogrify$/i,
  sinks: {
    javascript: [
      statements('query execute exec run all prepare raw unsafe $queryRawUnsafe $executeRawUnsafe'),
      { ...statements('get each any one many none'), needs: /sqlite|pg-promise|\bdb\./ },
      fragments('where andWhere orWhere whereRaw havingRaw orderByRaw literal'),
    ],
    python: [
      statements(
        'execute executemany executescript exec_driver_sql raw text RawSQL read_sql read_sql_query query fetch fetchrow fetchval',
      ),
    ],
    go: [
      statements(
        'Query QueryRow QueryContext QueryRowContext Exec ExecContext Prepare PrepareContext Queryx QueryRowx Raw RawQuery MustExec',
      ),
      { ...statements('Get Select'), needs: /sqlx/ },
      fragments('Where Having Order'),
    ],
    rust: [
      statements(
        'query query_as query_scalar query_one query_opt query_row execute execute_batch batch_execute prepare sql_query',
      ),
    ],
    java: [
      statements(
        'execute executeQuery executeUpdate executeLargeUpdate addBatch prepareStatement prepareCall createQuery createNativeQuery createSQLQuery query queryForObject queryForList queryForMap update rawQuery execSQL',
      ),
    ],
    csharp: [
      statements(
        'SqlCommand SqlDataAdapter MySqlDataAdapter SqliteDataAdapter SQLiteDataAdapter NpgsqlDataAdapter OleDbDataAdapter SqliteCommand SQLiteCommand NpgsqlCommand MySqlCommand OracleCommand OleDbCommand OdbcCommand CommandText= FromSqlRaw ExecuteSqlRaw ExecuteSqlRawAsync SqlQueryRaw Query QueryAsync QueryFirst QueryFirstOrDefault QuerySingle Execute ExecuteAsync ExecuteScalar',
      ),
    ],
    c: [
      statements(
        'sqlite3_exec sqlite3_prepare sqlite3_prepare_v2 sqlite3_prepare_v3 mysql_query mysql_real_query PQexec SQLExecDirect exec execute executeQuery',
      ),
    ],
  },
}
