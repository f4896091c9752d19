// The outside packages that the code imports. A language's own library says nothing about a system, so it is left out.
import { isBuiltin } from 'node:module'
import type { CodeMap } from '../../../codemap/code-map.ts'
import type { Family } from '../../../codemap/facts.ts'
import { productAmong } from '../../product.ts'

/** The part of an import that names its package. */
const PACKAGE_NAMES: Partial<Record<Family, RegExp>> = {
  javascript: /^(?!node:)(?:@[\w.-]+\/)?\w[\w.-]*/,
  python: /^(?!_)\w+/,
  go: /^[^/]+\.[^/]+(?:\/[^/]+){1,2}/,
  rust: /^(?!(?:crate|self|super|std|core|alloc)\b)[a-z]\w*/,
  java: /^(?!javax?\.)\w+\.\w+/,
  csharp: /^(?!System\b)\w+/,
}

const PYTHON_LIBRARY = new Set(
  `abc aifc argparse array ast asynchat asyncio asyncore atexit audioop base64 bdb binascii bisect builtins bz2
  cProfile calendar cgi cgitb chunk cmath cmd code codecs codeop collections colorsys compileall concurrent
  configparser contextlib contextvars copy copyreg crypt csv ctypes curses dataclasses datetime dbm decimal difflib
  dis distutils doctest email encodings ensurepip enum errno faulthandler fcntl filecmp fileinput fnmatch fractions
  ftplib functools gc getopt getpass gettext glob graphlib grp gzip hashlib heapq hmac html http imaplib imghdr imp
  importlib inspect io ipaddress itertools json keyword linecache locale logging lzma mailbox mailcap marshal math
  mimetypes mmap modulefinder msilib msvcrt multiprocessing netrc nis nntplib nt ntpath numbers opcode operator
  optparse os ossaudiodev pathlib pdb pickle pickletools pipes pkgutil platform plistlib poplib posix posixpath
  pprint profile pstats pty pwd py_compile pyclbr pydoc pyexpat queue quopri random re readline reprlib resource
  rlcompleter runpy sched secrets select selectors shelve shlex shutil signal site smtpd smtplib sndhdr socket
  socketserver spwd sqlite3 ssl stat statistics string stringprep struct subprocess sunau symtable sys sysconfig
  syslog tabnanny tarfile telnetlib tempfile termios textwrap threading time timeit tkinter token tokenize tomllib
  trace traceback tracemalloc tty turtle types typing unicodedata unittest urllib uu uuid venv warnings wave weakref
  webbrowser winreg winsound wsgiref xdrlib xml xmlrpc zipapp zipfile zipimport zlib zoneinfo`.split(/\s+/),
)

const isStandard = (family: Family, name: string): boolean =>
  family === 'python' ? PYTHON_LIBRARY.has(name) : family === 'javascript' && isBuiltin(name)

/** The most imported first. */
export function importedPackages(map: CodeMap): [name: string, files: number][] {
  const counts = new Map<string, number>()
  for (const { path, family, imports } of productAmong(map.paths).flatMap((each) => map.file(each) ?? [])) {
    const names = imports.flatMap((each) => {
      const name = PACKAGE_NAMES[family]?.exec(each.source)?.[0]
      return name && !isStandard(family, name) && map.resolveImport(path, each).status === 'external' ? name : []
    })
    for (const name of new Set(names)) counts.set(name, (counts.get(name) ?? 0) + 1)
  }
  return [...counts].sort((a, b) => b[1] - a[1])
}
