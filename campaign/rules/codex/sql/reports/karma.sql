-- Karma
-- chart: earned, rerolls, balance by character
-- For a session or a mission, the balance is as that left it.
WITH entries AS (
    SELECT character, reason, amount, asked.during(session, mission) AS asked
    FROM karma_ledger
    WHERE step <= (SELECT max(step) FROM asked.actions)
)
SELECT
    character,
    coalesce(sum(amount) FILTER (asked AND reason = 'mission'), 0) AS earned,
    coalesce(sum(amount) FILTER (asked AND reason IN ('start', 'ruling')), 0) AS granted,
    count(*) FILTER (asked AND reason = 'reroll') AS rerolls,
    count(*) FILTER (asked AND reason = 'raise') AS raises,
    count(*) FILTER (asked AND reason = 'specialisation') AS specialisations,
    coalesce(sum(amount), 0) AS balance
FROM asked.characters
LEFT JOIN entries USING (character)
WHERE side = 'pc'
GROUP BY character, entrance
ORDER BY entrance;
