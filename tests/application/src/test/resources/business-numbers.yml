idgen:
  generators:
    sale:
      strategy: segment-daily
      daily: { zone: UTC }
      format: { pattern: "SO-{scope}-{date:yyMMdd}-{number:4}" }
---
idgen:
  generators:
    invoice:
      strategy: gapless
      daily: { zone: Europe/Rome, period: year }
      format: { pattern: "{date:yyyy}/{number}" }
---
idgen:
  generators:
    voucher:
      strategy: segment-daily
      daily: { zone: Asia/Kolkata, period: year, year-start: april }
      format: { pattern: "FY{date:yy}-{number:5}" }
---
idgen:
  generators:
    parcel:
      format: { pattern: "P{number:8}", scramble-key: "${PARCEL_KEY}" }
