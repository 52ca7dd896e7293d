// Writes the embind registration of each description in web/wasm. docs/architecture.md has the rules.
// Arguments: the folder to write to, then the descriptions.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import ts from 'typescript';

const [folder, ...paths] = process.argv.slice(2);
const files = paths.map((path) =>
  ts.createSourceFile(path, readFileSync(path, 'utf8'), ts.ScriptTarget.Latest, true),
);
const enums = new Set(
  files.flatMap((file) => file.statements.filter(ts.isEnumDeclaration).map(nameOf)),
);

/** TypeScript's types that have a converter of their own in src/bindings/wire.h. */
const CONVERTERS: Record<string, string | undefined> = {
  number: 'Number<double>',
  Float: 'Number<float>',
  Int: 'Integer<std::int32_t>',
  Uint: 'Integer<std::uint32_t>',
  boolean: 'Integer<bool>',
  string: 'Plain<std::string>',
  Float32Array: 'TypedArray<float>',
  Float64Array: 'TypedArray<double>',
  Int32Array: 'TypedArray<std::int32_t>',
  Uint32Array: 'TypedArray<std::uint32_t>',
  Uint8Array: 'TypedArray<std::uint8_t>',
};

function refuse(node: ts.Node, why: string): never {
  throw new Error(`${node.getSourceFile().fileName}: "${node.getText()}" ${why}`);
}

function nameOf({ name }: ts.NamedDeclaration): string {
  return name?.getText().replaceAll("'", '') ?? '';
}

const snakeCase = (name: string) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
const constant = (name: string) =>
  `k${name.replace(/(?:^|-)(\w)/g, (_, letter: string) => letter.toUpperCase())}`;

function converter(type: ts.TypeNode): string {
  const known = CONVERTERS[type.getText()];
  if (known) return `wire::${known}`;
  if (ts.isParenthesizedTypeNode(type) || ts.isTypeOperatorNode(type)) return converter(type.type);
  if (ts.isArrayTypeNode(type)) return `wire::List<${converter(type.elementType)}>`;
  if (ts.isFunctionTypeNode(type)) return 'wire::Plain<emscripten::val>';
  if (ts.isUnionTypeNode(type) && type.types.at(-1)?.getText() === 'undefined') {
    if (type.types.length === 2) return `wire::Optional<${converter(type.types[0])}>`;
  }
  if (!ts.isTypeReferenceNode(type)) refuse(type, 'cannot cross the boundary.');
  const name = type.typeName.getText();
  if (name === 'Handle') return `wire::Handle<${type.typeArguments?.[0].getText().slice(1, -1)}>`;
  return `wire::${enums.has(name) ? 'Enum' : 'Plain'}<${name}>`;
}

function converterOf(node: ts.PropertySignature | ts.ParameterDeclaration): string {
  if (!node.type || node.questionToken) refuse(node, 'needs a type, with "| undefined" for a "?".');
  return converter(node.type);
}

/** The C++ enum must have these values, and -Wswitch sees that it has no others. */
function checkEnum(node: ts.EnumDeclaration): string[] {
  const type = nameOf(node);
  let value = -1;
  const cases = node.members.flatMap((member) => {
    value = member.initializer ? Number(member.initializer.getText()) : value + 1;
    const name = `${type}::${constant(nameOf(member))}`;
    return [`case ${name}:`, `static_assert(static_cast<int>(${name}) == ${value});`, 'break;'];
  });
  return [`switch (${type}{}) {`, ...cases, '}'];
}

function checkConstant({ name, initializer }: ts.VariableDeclaration): string[] {
  if (!initializer || !ts.isNumericLiteral(initializer)) return [];
  const words = name.getText().toLowerCase().replaceAll('_', '-');
  return [`static_assert(${constant(words)} == ${initializer.text});`];
}

function bindRecord(node: ts.InterfaceDeclaration): string[] {
  const type = nameOf(node);
  const fields = node.members.map((field) => {
    if (!ts.isPropertySignature(field))
      refuse(field, 'is no field. Calls go in an interface …Calls.');
    const member = `&${type}::${snakeCase(nameOf(field))}`;
    const isWritable = String(field.modifiers === undefined);
    return `wire::add_field<${converterOf(field)}, ${member}, ${isWritable}>(record, "${nameOf(field)}");`;
  });
  return ['{', `emscripten::value_object<${type}> record("${type}");`, ...fields, '}'];
}

function bindTuple(type: string, { elements }: ts.TupleTypeNode): string[] {
  const parts = elements
    .map(converter)
    .map(
      (convert, i) =>
        `.element(+[](const ${type}& self) { return ${convert}::out(self[${i}]); }, ` +
        `+[](${type}& self, ${convert}::Js value) { self[${i}] = ${convert}::in(value); })`,
    );
  return [`emscripten::value_array<${type}>("${type}")`, ...parts, ';'];
}

function bindCall(call: ts.TypeElement): string {
  if (!ts.isMethodSignature(call) || !call.type) refuse(call, 'is no method with a result type.');
  const given = call.parameters.map((each) => [converterOf(each), snakeCase(nameOf(each))]);
  const parameters = given.map(([convert, name]) => `${convert}::Js ${name}_given`);
  const values = given.map(([convert, name]) => `${convert}::in(${name}_given)`);
  const result = `${snakeCase(nameOf(call))}(${values.join(', ')})`;
  const body =
    call.type.getText() === 'void' ? result : `return ${converter(call.type)}::out(${result})`;
  return `emscripten::function("${nameOf(call)}", +[](${parameters.join(', ')}) { ${body}; });`;
}

function bind(node: ts.Statement): string[] {
  if (ts.isEnumDeclaration(node)) return checkEnum(node);
  if (ts.isVariableStatement(node)) return node.declarationList.declarations.flatMap(checkConstant);
  if (ts.isInterfaceDeclaration(node)) {
    return nameOf(node).endsWith('Calls') ? node.members.map(bindCall) : bindRecord(node);
  }
  if (ts.isTypeAliasDeclaration(node) && ts.isTupleTypeNode(node.type)) {
    return bindTuple(nameOf(node), node.type);
  }
  return [];
}

mkdirSync(folder, { recursive: true });
for (const file of files) {
  const name = basename(file.fileName, '.ts');
  const text = [
    `// Generated from web/wasm/${name}.ts.`,
    '// NOLINTBEGIN',
    '#pragma GCC diagnostic push',
    ...['switch', 'conversion'].map((flag) => `#pragma GCC diagnostic error "-W${flag}"`),
    `EMSCRIPTEN_BINDINGS(${name.replaceAll('-', '_')}) {`,
    ...file.statements.flatMap(bind),
    '}',
    '#pragma GCC diagnostic pop',
    '// NOLINTEND',
    '',
  ].join('\n');
  const path = join(folder, `${name}.h`);
  // An untouched file spares its includer a rebuild.
  if (!existsSync(path) || readFileSync(path, 'utf8') !== text) writeFileSync(path, text);
}
