// Sinks for what a request brings: into a page, or into a file's path.
import { always, byArgument, type Judge, type Rule, unless, verdictOn } from '../sink.ts'
import { concat, fill, isBuilt, isConstant, UNKNOWN, type Value, worst } from '../value.ts'

const hasTags = (value: Value): boolean => isBuilt(value) && /<[a-z/!]/i.test(value.text)

const markup = (index = 0): Judge =>
  byArgument((value) => (isConstant(value) ? undefined : value.input ? 'high' : 'medium'), index)
// Marking a whole value as safe is what these are for; putting one together first is the mistake.
const builtMarkup = byArgument((value) => (value.input ? 'high' : hasTags(value) ? 'medium' : undefined))
// A variable of that name is not the property, and markup copied within the page was there already.
const assigned: Judge = (subject) => {
  const isVariable = subject.target.type === 'identifier'
  return isVariable || /\.(?:inn|out)erHTML$/.test(subject.node.text) ? undefined : markup()(subject)
}
const response = byArgument((value, { name }) => {
  if (!value.input || !isBuilt(value)) return undefined
  // These two serve any string as HTML unless they are told otherwise.
  return hasTags(value) ? 'high' : /^(?:send|HttpResponse)$/.test(name) ? 'medium' : undefined
})
const printed: Judge = ({ name, args, trace }) => {
  const [first = UNKNOWN, ...rest] = args.slice(1).map(trace)
  const value = name === 'Fprintf' ? fill(first, rest, () => UNKNOWN) : concat([first, ...rest])
  return value.input && hasTags(value) ? { severity: 'high', value } : undefined
}

export const html: Rule = {
  kind: 'raw-html',
  cleans:
    /escape|saniti[sz]|purify|encode|^(?:esc|xss|clean|format_html|render_to_string|renderToString|renderToStaticMarkup|JSON\.stringify)$/i,
  sinks: {
    javascript: [
      {
        names: 'innerHTML= outerHTML= __html= bypassSecurityTrustHtml',
        judge: assigned,
      },
      { names: 'insertAdjacentHTML', judge: markup(1) },
      { on: 'document', names: 'write writeln', judge: markup() },
      { names: 'html', judge: builtMarkup },
      { names: 'send end write', needs: /\breq(?:uest)?\./, judge: response },
    ],
    python: [
      { names: 'mark_safe Markup SafeString', judge: builtMarkup },
      { names: 'HttpResponse HTMLResponse make_response Response', judge: response },
    ],
    go: [
      { on: 'html.template', names: 'HTML JS HTMLAttr', judge: markup() },
      { on: 'fmt io', names: 'Fprintf Fprint Fprintln WriteString', needs: /http\.ResponseWriter/, judge: printed },
    ],
    rust: [{ names: 'Html RawHtml PreEscaped set_inner_html', judge: builtMarkup }],
    java: [{ names: 'print println write', needs: /getWriter\(/, judge: response }],
    csharp: [
      { names: 'HtmlString MarkupString InnerHtml=', judge: builtMarkup },
      { on: 'Html Response', names: 'Raw Write WriteAsync', judge: builtMarkup },
    ],
  },
}

const CONTAINED =
  /starts_?with|HasPrefix|is_relative_to|relative_to|commonpath|IsLocal|path\.relative|filepath\.Rel|["']\.\.[/\\]*["']/i

const paths =
  (count: number): Judge =>
  ({ args, trace, around }) =>
    verdictOn(worst(args.slice(0, count).map(trace)), ({ input }) =>
      input && !CONTAINED.test(around) ? 'high' : undefined,
    )

const path = paths(1)
// Whoever starts a program may name any file to it; escaping from a folder that it chose is another matter.
const underFolder: Judge = (subject) =>
  isBuilt(subject.trace(subject.args[0])) && /\/\0/.test(subject.trace(subject.args[0]).text)
    ? path(subject)
    : undefined

export const traversal: Rule = {
  kind: 'path-traversal',
  cleans: /basename|^(?:file)?path\.Base$|secure_filename|safe_?join|saniti[sz]|GetFileName|^file_name$|^getName$/i,
  inputOnly: true,
  sinks: {
    javascript: [
      {
        on: 'fs fs.promises fs-extra',
        names:
          'readFile readFileSync writeFile writeFileSync appendFile appendFileSync createReadStream createWriteStream unlink unlinkSync rm rmSync readdir readdirSync open openSync',
        judge: path,
      },
      { names: 'sendFile download', judge: unless(/\broot\b/, path) },
    ],
    python: [
      { on: '. io codecs os aiofiles', names: 'open remove unlink listdir', judge: path },
      { names: 'send_file FileResponse rmtree', judge: path },
      {
        names: 'read_text read_bytes write_text write_bytes',
        judge: (subject) => path({ ...subject, args: subject.receiver ? [subject.receiver] : [] }),
      },
    ],
    go: [
      { on: 'os ioutil', names: 'Open OpenFile Create ReadFile WriteFile Remove RemoveAll ReadDir', judge: path },
      {
        on: 'http',
        names: 'ServeFile',
        judge: unless(/URL\.Path/, (subject) => path({ ...subject, args: subject.args.slice(2) })),
      },
    ],
    rust: [
      {
        on: 'fs File NamedFile',
        names: 'open create read read_to_string write remove_file remove_dir_all',
        judge: path,
      },
    ],
    java: [
      { names: 'File', judge: paths(2) },
      {
        names: 'FileInputStream FileOutputStream FileReader FileWriter RandomAccessFile',
        judge: unless(/new File\(/, path),
      },
      {
        on: 'Files',
        names: 'readAllBytes readString readAllLines newInputStream newOutputStream write writeString delete',
        judge: path,
      },
    ],
    csharp: [
      {
        on: 'File',
        names:
          'ReadAllText ReadAllTextAsync ReadAllBytes ReadAllBytesAsync ReadAllLines WriteAllText WriteAllBytes Open OpenRead OpenWrite Create Delete',
        judge: path,
      },
      { names: 'FileStream PhysicalFile', judge: path },
    ],
    c: [{ on: '. std', names: 'fopen open unlink remove', judge: underFolder }],
  },
}

/** An archive names its own paths. */
export const archiveTraversal: Rule = {
  kind: 'path-traversal',
  sinks: {
    python: [
      { names: 'extractall', needs: /tarfile\.open/, judge: unless(/filter\s*=|members|zip/i, always('medium')) },
    ],
  },
}
