-- Pools
-- chart: spent, tests by character where ability is all
-- A row for each agent and ability that they used, under a row `all` that sums them up. `spotlight` is the percentage
-- of the team's actions (a test, a spend or a clue) that were theirs.
WITH uses AS (
    SELECT n, character, ability, points, 0 AS test, 0 AS passed, 0 AS clue FROM pool_spends
    UNION ALL
    SELECT n, character, ability, 0, 1, (outcome <> 'failure')::INTEGER, 0 FROM rolls WHERE ability <> ''
    UNION ALL
    SELECT n, character, ability, 0, 0, 0, 1 FROM clues
),
by_agents AS (
    SELECT * FROM uses SEMI JOIN asked.actions USING (n)
    WHERE character IN (SELECT character FROM characters WHERE side = 'pc')
)
SELECT
    character,
    coalesce(ability, 'all') AS ability,
    coalesce(sum(points), 0) AS spent,
    coalesce(sum(test), 0) AS tests,
    coalesce(sum(passed), 0) AS passed,
    coalesce(sum(clue), 0) AS clues,
    round(100 * count(DISTINCT u.n) / (SELECT greatest(1, count(DISTINCT (n, character))) FROM by_agents))::INTEGER
        AS spotlight
FROM asked.characters
LEFT JOIN by_agents u USING (character)
WHERE side = 'pc'
GROUP BY character, entrance, ROLLUP (u.ability)
HAVING grouping(u.ability) = 1 OR u.ability IS NOT NULL
ORDER BY entrance, grouping(u.ability) DESC, spent DESC, u.ability;
