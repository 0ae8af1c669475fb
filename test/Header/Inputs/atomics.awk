# Reduces AMD assembly or nvdisasm's listing to the atomic instructions of each kernel.
#
# Kernels are named SPACE_CLASS_OPERATION[_TYPE]. Each line of output is
#     SPACE: INSTRUCTION... <- OPERATION... of CLASS...
# so a type that differs from the rest of its class adds a line. AMD mnemonics take gfx11's
# spelling, and SASS loses its scope and rounding. With -v omit=REGEX, kernels whose whole set of
# instructions matches are left out.

function sorted_with(list, word,    words, count, i, result) {
  count = split(list, words, " ")
  for (i = 1; i <= count && words[i] < word; ++i)
    result = result " " words[i]
  if (words[i] != word)
    result = result " " word
  for (; i <= count; ++i)
    result = result " " words[i]
  return result
}

function amd_name(name,    width) {
  width = name ~ /(_x2|64)$/ ? 64 : 32
  sub(/_x2$/, "", name)
  sub(/_rtn/, "", name)
  sub(/_sub/, "_add", name) # Of the negated operand; options.hip says where it matters.
  sub(/cmpst(ore)?/, "cmpswap", name)
  sub(/(wr|store)xchg/, "swap", name)
  if (name ~ /_[su]m(in|ax)$/)
    return substr(name, 1, length(name) - 4) substr(name, length(name) - 2) \
           (name ~ /_sm..$/ ? "_i" : "_u") width
  if (name ~ /_(add|inc|dec)$/)
    return name "_u" width
  return name ~ /_(and|or|xor|swap|cmpswap)$/ ? name "_b" width : name
}

function sass_name(name) {
  gsub(/\.STRONG\.[A-Z]+|\.FTZ|\.RN/, "", name)
  sub(/\.E\./, ".", name)
  if (name ~ /^ATOM\.(INC|DEC)$/) # Up to Clang 20 these two always take a generic address.
    sub(/ATOM/, kernel ~ /^shared/ ? "ATOMS" : "ATOMG", name)
  sub(/^REDG/, "RED", name)
  return name
}

/^(\.text\.)?(global|shared)_[A-Za-z0-9_]+:/ {
  kernel = $1
  gsub(/^\.text\.|:$/, "", kernel)
  found[kernel] = found[kernel]
}

$1 ~ /^(global|flat|buffer)_atomic_|^ds_(pk_)?(add|sub|m(in|ax)|and|x?or|inc|dec|cmpst|(wr|store)xchg)/ {
  found[kernel] = sorted_with(found[kernel], amd_name($1))
}

$1 ~ /^\/\*/ && (name = $2 ~ /^@/ ? $3 : $2) ~ /^(ATOM[GS]?|REDG?)\./ {
  found[kernel] = sorted_with(found[kernel], sass_name(name))
}

END {
  for (kernel in found) {
    ++kernels
    if (omit && found[kernel] ~ "^( (" omit "))+$")
      continue
    split(kernel, parts, "_")
    key = parts[1] ":" found[kernel] SUBSEP parts[2]
    operations[key] = sorted_with(operations[key], parts[3])
  }
  for (key in operations) {
    split(key, parts, SUBSEP)
    line = parts[1] " <-" operations[key] " of"
    classes[line] = sorted_with(classes[line], parts[2])
  }
  for (line in classes)
    print line classes[line] | "LC_ALL=C sort"
  close("LC_ALL=C sort")
  print kernels " kernels"
}
