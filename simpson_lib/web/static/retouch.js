// Most frames differ from the last in some numbers and words, and a shape or two. To set those is far quicker than to
// parse the frame. Anything else, and anything doubtful, is left to `patch`.

// A tag as `Panel` writes one, or text. Any other markup leaves a "<" by itself.
const TOKEN = /<\/?(?!style|script)[a-z][\w-]*(?: [\w-]+(?:="[^"]*")?)*\/?>|[^<]+|</g;
const WORDLESS_SHAPE = /^<(circle|path|polygon|polyline|rect) .*\/>$/;
const ESCAPES = { "&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"', "&#x27;": "'" };
const LEFT_TO_PARSER = /&(?!(amp|lt|gt|quot|#x27);)|[\r\0]|^\n/;
const MOST_SHAPES_CHANGED = 8;

/** Returns a function that makes the content of `element` equal to some HTML. */
function retoucher(element) {
  let [drawn, tokens, nodes] = [null, null, null];
  return (html) => {
    if (html === drawn) return;
    const before = tokens;
    [drawn, tokens] = [html, html.match(TOKEN) ?? []];
    if (tokens.includes("<")) tokens = null;
    const isAlike = before && tokens && Math.abs(before.length - tokens.length) <= MOST_SHAPES_CHANGED;
    nodes = isAlike && (nodes ||= nodesOf(element, before)) && retouch(nodes, before, tokens);
    if (!nodes) patch(element, html);
  };
}

/** The node that each token made, and null for an end tag. Nothing if the parser or a translator has made others. */
function nodesOf(element, tokens) {
  const walker = document.createTreeWalker(element);
  const nodes = [];
  for (const token of tokens) {
    const isEnd = token.startsWith("</");
    if (!isEnd && !walker.nextNode()) return;
    nodes.push(isEnd ? null : walker.currentNode);
  }
  return !walker.nextNode() && nodes;
}

/** Turn the `nodes` of the tokens `before` into those of the tokens `after`, and return them. It may give up half way. */
function retouch(nodes, before, after) {
  const kept = [];
  let [at, changes] = [0, 0];
  while (at < before.length || kept.length < after.length) {
    const [node, old, fresh] = [nodes[at], before[at], after[kept.length]];
    if (old === fresh || (fresh && node?.isConnected && setValues(node, old, fresh))) {
      kept.push(nodes[at++]);
      continue;
    }
    if (!node?.ownerSVGElement || ++changes > MOST_SHAPES_CHANGED) return;
    const [going, coming] = [shapeAt(before, at), shapeAt(after, kept.length)];
    if (going.length && before.length - at >= after.length - kept.length) {
      node.remove();
      at += going.length;
    } else if (coming.length) {
      node.insertAdjacentHTML("beforebegin", coming.join(""));
      kept.push(...[node.previousSibling, node.previousSibling.firstChild, null].slice(0, coming.length));
    } else return;
  }
  return kept;
}

/** The tokens of a whole shape or label, if one starts here. */
function shapeAt(tokens, at) {
  const isLabel = tokens[at]?.startsWith("<text ") && tokens[at + 2] === "</text>" && tokens[at + 1][0] !== "<";
  return tokens.slice(at, at + (isLabel ? 3 : WORDLESS_SHAPE.test(tokens[at]) ? 1 : 0));
}

/** Give a node new words, or new values for the same attributes. If more than that differs, do nothing and say so. */
function setValues(node, old, fresh) {
  if (old[0] !== "<") {
    if (fresh[0] === "<" || LEFT_TO_PARSER.test(fresh)) return false;
    node.nodeValue = unescaped(fresh);
    return true;
  }
  const [had, pieces, changes] = [old.split('"'), fresh.split('"'), []];
  if (had.length !== pieces.length) return false;
  for (let place = 0; place < pieces.length; place++) {
    if (pieces[place] === had[place]) continue;
    // Every second piece is an attribute's value.
    if (place % 2 === 0 || LEFT_TO_PARSER.test(pieces[place])) return false;
    changes.push([pieces[place - 1].slice(pieces[place - 1].lastIndexOf(" ") + 1, -1), unescaped(pieces[place])]);
  }
  for (const [name, value] of changes) node.setAttribute(name, value);
  return true;
}

const unescaped = (text) => text.replace(/&.*?;/g, (escape) => ESCAPES[escape]);
