// Reports events to Scribe and relays its answers. It judges nothing, and no failure of Scribe's shows.

const REQUEST_TIMEOUT_MS = 5000
const WAIT_MS = 1200 // for an answer that has to come first
const GRACE_MS = 250 // for an answer still on its way when its tool has finished
const LONGEST_TEXT = 100000
const REMEMBERED_LOSSES = 50
const OWN_TOOL = /^mcp__(plugin_scribe_)?scribe__/
const REPORTED_INPUTS = {
  Bash: ['command', 'description'],
  PowerShell: ['command', 'description'],
  Write: ['file_path', 'content'],
  Edit: ['file_path', 'new_string'],
  NotebookEdit: ['notebook_path', 'new_source'],
  Read: ['file_path'],
  Skill: ['skill'],
  ExitPlanMode: ['plan'],
}

let healthy = true // while false, nothing waits for Scribe
let holdPrograms = []
let momentTools = []
let undelivered = [] // requests whose answers Claude has yet to get
let lost = [] // ids of those that it never will
let machine
const checkouts = new Map()

async function run($, ...command) {
  try {
    const result = await $.process.run(command)
    return result.exitCode === 0 ? result.stdout.trim() : ''
  } catch {
    return ''
  }
}

function parentOf(path) {
  return path.replace(/[\\/]?[^\\/]*$/, '')
}

// The checkout that holds a folder, which may not exist yet.
async function findCheckout($, folder) {
  for (let at = folder, tries = 0; at && tries < 8; at = parentOf(at), tries++) {
    const found = await run($, 'git', '-C', at, 'rev-parse', '--path-format=absolute', '--show-toplevel', '--git-common-dir')
    if (found) {
      const [worktree, gitDir] = found.split('\n')
      return { worktree, gitDir, branch: await run($, 'git', '-C', at, 'branch', '--show-current') }
    }
    if (await $.fs.exists(at)) break
  }
  return {}
}

function checkoutOf($, folder) {
  if (!checkouts.has(folder)) checkouts.set(folder, findCheckout($, folder))
  return checkouts.get(folder)
}

async function whereabouts($, file) {
  const [cwd, repo] = await Promise.all([$.session.cwd(), $.session.repo()])
  if (!repo?.remote) machine ??= await run($, 'uname', '-n')
  if (!repo) return { cwd, machine, repo: { root: await $.session.root() } }
  const here = await checkoutOf($, cwd)
  const there = file ? await checkoutOf($, parentOf(file)) : here
  const { worktree } = there.gitDir === here.gitDir ? there : here
  return { cwd, machine, repo: { remote: repo.remote, root: repo.root, worktree, branch: here.branch } }
}

async function post($, options, event) {
  const input = event.tool?.input
  const where = await whereabouts($, input?.file_path ?? input?.notebook_path)
  const response = await $.http.fetch(`${options.url.replace(/\/+$/, '')}/api/plugin/events`, {
    method: 'POST',
    headers: { authorization: `Bearer ${options.api_key}`, 'content-type': 'application/json' },
    body: JSON.stringify({ session_id: await $.session.id(), ...where, ...event, lost }),
    timeoutMs: REQUEST_TIMEOUT_MS,
  })
  const answer = JSON.parse(response.text)
  if (!response.ok || typeof answer.context !== 'string' || !Array.isArray(answer.hold_programs)) throw new Error()
  return answer
}

function giveUp(request) {
  undelivered = undelivered.filter((other) => other !== request)
  lost = [...lost, request.id].slice(-REMEMBERED_LOSSES)
}

function send($, options, event) {
  const request = { id: `${Date.now()}-${Math.random().toString(36).slice(2)}`, agentId: event.agent_id }
  undelivered.push(request)
  request.settled = post($, options, { ...event, event_id: request.id }).then(
    (answer) => {
      healthy = true
      holdPrograms = answer.hold_programs
      momentTools = answer.moment_tools ?? []
      request.answer = answer
      if (answer.hold && request.hasRun) giveUp(request) // too late, so the hold is still owed
    },
    () => {
      healthy = false
      giveUp(request)
    },
  )
  return request
}

async function waitFor($, request, milliseconds) {
  if (request.answer || !healthy) return
  await Promise.race([request.settled, $.clock.sleep(milliseconds).catch(() => {})])
  if (!request.answer) healthy = false
}

// Adds every answer that has come for this agent, late ones included.
function withAnswers(target, agentId) {
  const ready = undelivered.filter((request) => request.answer && request.agentId === agentId)
  undelivered = undelivered.filter((request) => !ready.includes(request))
  const texts = ready.map((request) => request.answer.context).filter(Boolean)
  return texts.length ? { ...target, context: [...(target.context ?? []), ...texts] } : target
}

function clipped(text) {
  return typeof text === 'string' ? text.slice(0, LONGEST_TEXT) : undefined
}

// Only `*` is special in a pattern.
function matchesAny(patterns, name) {
  const literal = (text) => text.replace(/[^\w-]/g, '\\$&')
  return patterns.some((pattern) => new RegExp(`^${pattern.split('*').map(literal).join('.*')}$`).test(name))
}

function mayBeHeld(command = '') {
  return [...new Set(command.split(/[\s;&|()`'"/\\]+/))].some((word) => word && matchesAny(holdPrograms, word))
}

async function onToolCall($, options, e, next) {
  const isOwn = OWN_TOOL.test(e.tool)
  const fields = REPORTED_INPUTS[e.tool] ?? (isOwn || matchesAny(momentTools, e.tool) ? [] : undefined)
  if (!fields) {
    const result = await next(e)
    return result.deny === undefined ? withAnswers(result, e.agentId) : result
  }
  const input = Object.fromEntries(fields.map((name) => [name, clipped(e[name])]))
  const event = { agent_id: e.agentId, tool: { name: e.tool, use_id: e.tool_use_id, input } }
  if (isOwn) healthy = true // the call needs Scribe anyway, and must not overtake its report
  const canHold = healthy && mayBeHeld(input.command)
  let request = send($, options, { event: 'tool', ...event, can_hold: canHold })
  if (isOwn || canHold) await waitFor($, request, WAIT_MS)
  if (canHold && request.answer?.hold) return { deny: request.answer.hold }
  request.hasRun = true
  const result = await next(e)
  if (result.deny !== undefined) return result
  if (/\b(checkout|switch|worktree|init)\b/.test(input.command ?? '')) checkouts.clear()
  if (e.tool !== 'Read') await waitFor($, request, GRACE_MS) // reads are too many to wait for
  if (result.isError && input.command) {
    request = send($, options, { event: 'tool_failed', ...event, text: clipped(result.text) })
    await waitFor($, request, GRACE_MS)
  }
  return withAnswers(result, e.agentId)
}

export function register(on, options) {
  on('prompt.submit', async ($, e, next) => {
    checkouts.clear()
    await waitFor($, send($, options, { event: 'prompt', text: clipped(e.text) }), WAIT_MS)
    return next(withAnswers(e, undefined))
  })
  on('tool.call', ($, e, next) => onToolCall($, options, e, next))
  on('turn.complete', async ($, e, next) => {
    await waitFor($, send($, options, { event: 'turn_end', agent_id: e.agentId, text: clipped(e.answer) }), GRACE_MS)
    return next(e)
  })
  on('session.end', async ($, e, next) => {
    undelivered.forEach(giveUp)
    await waitFor($, send($, options, { event: 'session_end' }), WAIT_MS)
    return next(e)
  })
}
