-- Karma
SELECT
    character,
    coalesce(sum(amount) FILTER (reason = 'mission'), 0) AS earned,
    coalesce(sum(amount) FILTER (reason IN ('start', 'ruling')), 0) AS granted,
    count(*) FILTER (reason = 'reroll') AS rerolls,
    count(*) FILTER (reason = 'raise') AS raises,
    count(*) FILTER (reason = 'specialisation') AS specialisations,
    coalesce(sum(amount), 0) AS balance
FROM characters c
LEFT JOIN karma_ledger USING (character)
WHERE side = 'pc'
GROUP BY character, c.n
ORDER BY c.n;
