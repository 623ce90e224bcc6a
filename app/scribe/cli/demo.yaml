# The sample project of `scribe demo`. Each document is one POST, and `as` names the id for later ones.
route: /api/projects
as: shop
title: Seedling
goal: An online plant shop that takes orders reliably through the spring rush.
body: A FastAPI service on PostgreSQL, with a React storefront. Payments go through a hosted card form.
tags: [python, react]
repos: [{remote: "git@example.com:seedling/shop.git"}]
---
route: /api/systems
as: checkout
project_id: $shop
title: Checkout
body: The basket, payment and the confirmation mail.
---
route: /api/systems
as: catalogue
project_id: $shop
title: Catalogue
body: Plants, their photos and their stock.
---
route: /api/notes
as: money
project_id: $shop
system_ids: [$checkout]
title: Prices are whole cents
tags: [decision, payments]
body: |
  Amounts are integers everywhere, and are formatted only for display.

  With floats, a basket of three 4.10 pots came to 12.299999 and was charged as 12.29.
---
route: /api/notes
as: twice
project_id: $shop
system_ids: [$checkout]
title: Customers were charged twice when the payment webhook was retried
tags: [payments, incident]
body: |
  ## Cause

  The provider sends an event again if we take over ten seconds to answer. We sent the confirmation
  mail inside the handler, so a slow mail server meant a second capture.

  ## Fix

  The event's id is stored first, under a unique index, and the mail goes through the queue.

  ```sql
  INSERT INTO payment_events (id) VALUES (:id) ON CONFLICT DO NOTHING RETURNING id;
  ```

  Refunds follow [[#$money]].
---
route: /api/notes
as: stock
project_id: $shop
system_ids: [$catalogue, $checkout]
title: Stock is reserved at payment, not in the basket
tags: [decision]
body: |
  | Option | Result |
  |---|---|
  | Reserve in the basket | Abandoned baskets hid a third of the tomato seedlings |
  | Reserve at payment | A customer now and then finds a plant sold out |

  A reservation lasts 15 minutes. It is released once only, for the reason in [[#$twice]].
---
route: /api/notes
project_id: $shop
system_ids: [$catalogue]
title: Photos from phones appear sideways
tags: [images]
body: Resizing drops the EXIF orientation. Call `ImageOps.exif_transpose` before making thumbnails.
---
route: /api/notes
title: Hot reload does nothing inside Docker
tags: [docker]
body: File events do not cross the bind mount. Set `server.watch.usePolling` in the Vite configuration.
---
route: /api/projects/$shop/milestones
as: cards
title: Gift cards
body: Sell gift cards, and take them as payment. Balances follow [[#$money]].
---
route: /api/tasks
project_id: $shop
milestone_id: $cards
title: Add the table of balances
status: done
---
route: /api/tasks
as: redeem
project_id: $shop
milestone_id: $cards
system_ids: [$checkout]
title: Redeem a code at checkout
body: A card may cover part of an order. The rest is paid as usual.
status: in_progress
priority: high
due_date: "$next_week"
---
route: /api/tasks/$redeem/logs
content: Full payment by gift card works. Next is the split payment, starting in `checkout/totals.py`.
---
route: /api/tasks
project_id: $shop
milestone_id: $cards
title: Refund to the card that paid
blocked_by: [$redeem]
---
route: /api/tasks
project_id: $shop
system_ids: [$catalogue]
task_kind: issue
title: Sold-out plants still show in search
body: The search index is not told when a reservation takes the last one. See [[#$stock]].
priority: urgent
---
route: /api/tasks
project_id: $shop
task_kind: spike
title: Can we hold back deliveries when frost is forecast?
priority: low
---
route: /api/rules
project_id: $shop
title: Never edit a migration that has been merged
body: Production has already run it. Add a new migration instead.
when_to_apply: Changing the database schema.
writes: [{path: "migrations/**"}]
---
route: /api/rules
title: Force-push only with a lease
body: Use `git push --force-with-lease`, which refuses to overwrite commits that you have not seen.
when_to_apply: Pushing a rebased branch.
commands: [git push --force, git push -f]
---
route: /api/rules
project_id: $shop
system_ids: [$checkout]
title: Place a test order before deploying
body: Run `make smoke` against staging. The unit tests do not reach the payment provider.
moments: [deploying]
---
route: /api/lessons
project_id: $shop
title: A session opened in a background job must be closed there
body: The mail job leaked one connection per order. Open sessions with `with`.
errors: [remaining connection slots are reserved]
---
route: /api/snippets
project_id: $shop
system_ids: [$checkout]
title: Format cents as a price
language: python
when_to_use: Showing an amount of money to a customer.
locations: [{repo: shop, path: app/money.py, symbol: format_price}]
code: |
  def format_price(cents: int) -> str:
      euros, rest = divmod(abs(cents), 100)
      return f"{'-' if cents < 0 else ''}€{euros:,}.{rest:02}"
---
route: /api/processes
project_id: $shop
title: Release the shop
when_to_use: Asked to release or ship to production.
body: |
  1. Check that main is green.
  2. Deploy to staging, and run `make smoke`.
  3. Tag the commit, and watch the payment error rate for ten minutes.
