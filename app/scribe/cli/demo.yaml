# The sample project of `scribe demo`. Each document is one request, and `as` names the id for later ones.
route: POST /api/projects
as: shop
title: Seedling
goal: An online plant shop that takes orders reliably through the spring rush.
body: A FastAPI service on PostgreSQL, with a React storefront. Payments go through a hosted card form.
tags: [python, react]
repos: [{remote: "git@example.com:seedling/shop.git"}]
---
route: POST /api/systems
as: checkout
project_id: $shop
title: Checkout
body: The basket, payment and the confirmation mail.
---
route: POST /api/systems
as: catalogue
project_id: $shop
title: Catalogue
body: Plants, their photos and their stock.
---
route: POST /api/notes
as: money
project_id: $shop
system_ids: [$checkout]
title: Prices are whole cents
tags: [decision, payments]
body: |
  Amounts are integers everywhere, and are formatted only for display.

  With floats, a basket of three 4.10 pots came to 12.299999 and was charged as 12.29.
---
route: POST /api/notes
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
route: POST /api/notes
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
route: POST /api/notes
project_id: $shop
system_ids: [$catalogue]
title: Photos from phones appear sideways
tags: [images]
body: Resizing drops the EXIF orientation. Call `ImageOps.exif_transpose` before making thumbnails.
---
route: POST /api/notes
title: Hot reload does nothing inside Docker
tags: [docker]
body: File events do not cross the bind mount. Set `server.watch.usePolling` in the Vite configuration.
---
route: POST /api/projects/$shop/milestones
as: cards
title: Gift cards
body: Sell gift cards, and take them as payment. Balances follow [[#$money]].
---
route: POST /api/tasks
project_id: $shop
milestone_id: $cards
title: Add the table of balances
status: done
---
route: POST /api/tasks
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
route: POST /api/tasks/$redeem/logs
content: Full payment by gift card works. Next is the split payment, starting in `checkout/totals.py`.
---
route: POST /api/tasks
project_id: $shop
milestone_id: $cards
title: Refund to the card that paid
blocked_by: [$redeem]
---
route: POST /api/tasks
project_id: $shop
system_ids: [$catalogue]
task_kind: issue
title: Sold-out plants still show in search
body: The search index is not told when a reservation takes the last one. See [[#$stock]].
priority: urgent
---
route: POST /api/tasks
project_id: $shop
task_kind: spike
title: Can we hold back deliveries when frost is forecast?
priority: low
---
route: POST /api/rules
project_id: $shop
title: Never edit a migration that has been merged
body: Production has already run it. Add a new migration instead.
when_to_apply: Changing the database schema.
writes: [{path: "migrations/**"}]
---
route: POST /api/rules
title: Force-push only with a lease
body: Use `git push --force-with-lease`, which refuses to overwrite commits that you have not seen.
when_to_apply: Pushing a rebased branch.
commands: [git push --force, git push -f]
---
route: POST /api/rules
project_id: $shop
system_ids: [$checkout]
title: Place a test order before deploying
body: Run `make smoke` against staging. The unit tests do not reach the payment provider.
moments: [deploying]
---
route: POST /api/lessons
project_id: $shop
title: A session opened in a background job must be closed there
body: The mail job leaked one connection per order. Open sessions with `with`.
errors: [remaining connection slots are reserved]
---
route: POST /api/snippets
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
route: POST /api/processes
project_id: $shop
title: Release the shop
when_to_use: Asked to release or ship to production.
body: |
  1. Check that main is green.
  2. Deploy to staging, and run `make smoke`.
  3. Tag the commit, and watch the payment error rate for ten minutes.
---
route: POST /api/design-systems
as: greenhouse
title: Greenhouse
body: Quiet surfaces, so that the plants supply the colour. Use the accent for one action on a page.
tokens:
  - {name: color.leaf, value: "#2f7d4f", purpose: The brand's green}
  - {name: color.accent, value: "{color.leaf}", dark: "#6fcf97", purpose: The main button and links}
  - {name: color.surface, value: "#fbfaf6", dark: "#171c19", purpose: The page's background}
  - {name: color.text, value: "#1f2a24", dark: "#e8ede9", purpose: Body text}
  - {name: font.body, value: "Georgia, serif", purpose: Names and descriptions of plants}
  - {name: space.gutter, value: 16px, purpose: Between cards}
  - {name: radius.card, value: 10px, purpose: Cards and photos}
  - {name: shadow.card, value: "0 1px 3px rgb(0 0 0 / 0.2)", purpose: A card under the pointer}
---
route: PATCH /api/projects/$shop/design-system
design_system_id: $greenhouse
---
route: PATCH /api/projects/$shop/platforms
platforms: [Python service, React app]
---
route: POST /api/ideas
as: readiness
title: A readiness check that asks the database
body: Answer the load balancer's probe only once a query has succeeded.
why: A deploy once sent customers to a process that could not reach its database.
when_to_apply: Adding or changing a health endpoint.
platforms: [Python service]
---
route: POST /api/ideas/$readiness/answer
project_id: $shop
answer: owed
