--- The subcommands of :Gistline.
local M = {}

local function complain(message)
  vim.notify(message, vim.log.levels.ERROR)
end

--- Whole lines, or the characters of a visual selection that spans just those lines.
local function range_of(options, encoding)
  if options.range == 0 then
    return nil
  end
  local first, last = vim.api.nvim_buf_get_mark(0, "<"), vim.api.nvim_buf_get_mark(0, ">")
  if vim.fn.visualmode() == "v" and first[1] == options.line1 and last[1] == options.line2 then
    return vim.lsp.util.make_given_range_params(first, last, 0, encoding).range
  end
  return { start = { line = options.line1 - 1, character = 0 }, ["end"] = { line = options.line2, character = 0 } }
end

local function send(client, buffer, command, argument, on_result)
  client:request("workspace/executeCommand", { command = command, arguments = { argument } }, function(failure, result)
    if failure then
      complain(failure.message)
    elseif on_result then
      on_result(result, client)
    end
  end, buffer)
end

--- Runs a server command on the current buffer.
local function execute(options, command, argument, on_result)
  local buffer = vim.api.nvim_get_current_buf()
  local client = vim.lsp.get_clients({ bufnr = buffer, name = "gistline" })[1]
  if not client then
    return complain("Gistline is not attached to this buffer; see :checkhealth gistline")
  end
  argument.uri, argument.range = vim.uri_from_bufnr(buffer), range_of(options, client.offset_encoding)
  send(client, buffer, command, argument, on_result)
end

--- `:Gistline summarize 50 what broke` asks for 50 words on what broke.
local function summary_request(words, output)
  local request = { output = output }
  if words[1] and words[1]:match("^%d+$") then
    request.words = tonumber(table.remove(words, 1))
  end
  request.query = words[1] and table.concat(words, " ")
  return request
end

local subcommands = {}

function subcommands.summarize(options, words)
  execute(options, "gistline.summarize", summary_request(words, "none"), function(summary, client)
    require("gistline.window").show(summary, client.offset_encoding)
  end)
end

function subcommands.insert(options, words)
  execute(options, "gistline.summarize", summary_request(words, "insert"))
end

function subcommands.rewrite(options, words)
  local buffer = vim.api.nvim_get_current_buf()
  local tick = vim.b[buffer].changedtick
  local request = vim.tbl_extend("error", summary_request(words, "none"), { rewrite = true })
  execute(options, "gistline.summarize", request, function(summary, client)
    require("gistline.window").show(summary, client.offset_encoding, function()
      if vim.b[buffer].changedtick ~= tick then
        return complain("Gistline: the buffer has changed; rewrite it again")
      end
      send(client, buffer, "gistline.summarize", vim.tbl_extend("force", request, { output = "insert" }))
    end)
  end)
end

function subcommands.cancel()
  for _, client in ipairs(vim.lsp.get_clients({ name = "gistline" })) do
    for id, request in pairs(client.requests) do
      if request.type == "pending" and request.method == "workspace/executeCommand" then
        client:cancel_request(id)
      end
    end
  end
end

function subcommands.highlight(options)
  execute(options, "gistline.toggleHighlights", {}, function(result)
    vim.notify("Gistline: key sentences " .. (result.enabled and "on" or "off"))
  end)
end

function subcommands.check(options, files)
  local sources = vim.tbl_map(function(file)
    return vim.uri_from_fname(vim.fn.fnamemodify(vim.fs.normalize(file), ":p"))
  end, files)
  execute(options, "gistline.check", { sources = sources })
end

function subcommands.omissions(options)
  execute(options, "gistline.omissions", { output = "none" }, function(points, client)
    local items = vim.lsp.util.locations_to_items(points, client.offset_encoding)
    for _, item in ipairs(items) do
      item.text = item.user_data.text
    end
    vim.fn.setloclist(0, {}, " ", { title = "Left out of the summary", items = items })
    vim.cmd.lwindow()
    vim.notify("Gistline: key points left out: " .. #items)
  end)
end

local function names()
  return vim.fn.sort(vim.tbl_keys(subcommands))
end

function M.run(options)
  local subcommand = subcommands[options.fargs[1]]
  if not subcommand then
    return complain("Gistline: choose one of " .. table.concat(names(), ", "))
  end
  subcommand(options, vim.list_slice(options.fargs, 2))
end

function M.complete(lead, line)
  local chosen = line:match("Gistline%s+(%S+)%s")
  if chosen then
    return chosen == "check" and vim.tbl_map(vim.fn.fnameescape, vim.fn.getcompletion(lead, "file")) or {}
  end
  return vim.tbl_filter(function(name)
    return vim.startswith(name, lead)
  end, names())
end

return M
