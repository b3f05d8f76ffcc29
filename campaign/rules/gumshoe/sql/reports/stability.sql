-- Stability
-- chart: lost, spent, regained by character
WITH tested AS (
    SELECT
        character,
        count(*) AS tests,
        count(*) FILTER (failed) AS failures,
        sum(loss) AS lost,
        arg_max(coalesce(incident, loss || ' points'), (loss, n)) FILTER (loss > 0) AS worst
    FROM stability_tests SEMI JOIN asked.actions USING (n)
    GROUP BY character
),
paid AS (
    SELECT character, sum(points) AS spent
    FROM pool_spends SEMI JOIN asked.actions USING (n)
    WHERE ability = 'stability'
    GROUP BY character
),
changed AS (
    SELECT
        who AS id,
        sum(greatest(0, (data->'points'->>'stability')::BIGINT)) FILTER (fact = 'refreshed') AS regained,
        count(*) FILTER (fact = 'shattered') AS shattered
    FROM log.facts SEMI JOIN asked.actions USING (n)
    WHERE fact IN ('refreshed', 'shattered')
    GROUP BY who
)
SELECT
    character,
    coalesce(tests, 0) AS tests,
    coalesce(failures, 0) AS failures,
    coalesce(lost, 0) AS lost,
    coalesce(spent, 0) AS spent,
    coalesce(regained, 0) AS regained,
    coalesce(shattered, 0) AS shattered,
    worst
FROM asked.characters
LEFT JOIN tested USING (character)
LEFT JOIN paid USING (character)
LEFT JOIN changed USING (id)
WHERE side = 'pc'
ORDER BY entrance;
