// As much of the zip format as a learner's work needs. The site may fetch no library.

function crc32(bytes) {
  let crc = -1;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit += 1) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc;
}

const short = (number) => [number & 255, (number >>> 8) & 255];
const long = (number) => [...short(number), ...short(number >>> 16)];
const [FILE, LISTED, END] = [0x04034b50, 0x02014b50, 0x06054b50];
const [VERSION, UTF_8_NAMES, STORED, FIRST_OF_1980] = [20, 0x800, 0, 0x21];

// `files` maps each path to its bytes.
export function zip(files) {
  const [parts, listing] = [[], []];
  let offset = 0;
  for (const [path, bytes] of files) {
    const name = new TextEncoder().encode(path);
    const about = [
      ...[VERSION, UTF_8_NAMES, STORED, 0, FIRST_OF_1980].flatMap(short),
      ...[crc32(bytes), bytes.length, bytes.length].flatMap(long),
      ...[name.length, 0].flatMap(short),
    ];
    const header = Uint8Array.from([...long(FILE), ...about, ...name]);
    listing.push(...long(LISTED), ...short(VERSION), ...about, ...Array(10).fill(0));
    listing.push(...long(offset), ...name);
    parts.push(header, bytes);
    offset += header.length + bytes.length;
  }
  const counts = [0, 0, files.size, files.size].flatMap(short);
  const end = [...long(END), ...counts, ...long(listing.length), ...long(offset), ...short(0)];
  return new Blob([...parts, Uint8Array.from([...listing, ...end])], { type: "application/zip" });
}

// Throws if the file is no zip, or is damaged.
export async function unzip(blob) {
  const data = new DataView(await blob.arrayBuffer());
  const shortAt = (at) => data.getUint16(at, true);
  const longAt = (at) => data.getUint32(at, true);
  let end = blob.size - 22;
  while (longAt(end) !== END) end -= 1;
  const files = new Map();
  for (let at = longAt(end + 16); at < end; ) {
    const [nameLength, header] = [shortAt(at + 28), longAt(at + 42)];
    const start = header + 30 + shortAt(header + 26) + shortAt(header + 28);
    let stream = blob.slice(start, start + longAt(at + 20)).stream();
    if (shortAt(at + 10) !== STORED) {
      stream = stream.pipeThrough(new DecompressionStream("deflate-raw"));
    }
    const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
    if (crc32(bytes) >>> 0 !== longAt(at + 16)) throw new Error("damaged");
    files.set(await blob.slice(at + 46, at + 46 + nameLength).text(), bytes);
    at += 46 + nameLength + shortAt(at + 30) + shortAt(at + 32);
  }
  return files;
}
