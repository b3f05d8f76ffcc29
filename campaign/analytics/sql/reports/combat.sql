-- Combat
SELECT
    character,
    side,
    coalesce(attacks, 0) AS attacks,
    coalesce(hits, 0) AS hits,
    coalesce(dealt, 0) AS damage_dealt,
    coalesce(taken, 0) AS damage_taken,
    coalesce(kills, 0) AS kills
FROM characters
LEFT JOIN (SELECT character, count(*) AS attacks, count_if(hit) AS hits FROM attacks GROUP BY ALL) USING (character)
LEFT JOIN (SELECT dealt_by AS character, sum(damage) AS dealt FROM hits GROUP BY dealt_by) USING (character)
LEFT JOIN (SELECT character, sum(damage) AS taken FROM hits GROUP BY ALL) USING (character)
LEFT JOIN (SELECT killed_by AS character, count(*) AS kills FROM deaths GROUP BY killed_by) USING (character)
ORDER BY side DESC, n, length(id), id;
