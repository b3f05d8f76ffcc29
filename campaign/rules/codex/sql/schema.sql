-- Code/X's own tables.

CREATE VIEW injuries AS
SELECT
    f.n,
    victim.character,
    actor.character AS dealt_by,
    data->>'severity' AS severity,
    (data->>'severity') <> 'scratch' AS wound
FROM log.facts f
JOIN characters victim ON victim.id = who
LEFT JOIN characters actor ON actor.id = (data->>'by')
WHERE fact = 'injured';

-- Every gain and spend of karma. A re-roll stands at the action whose roll it replaced.
CREATE VIEW karma_ledger AS
SELECT
    f.n,
    character,
    coalesce(data->>'reason', data->>'on') AS reason,
    data->>'detail' AS detail,
    coalesce((data->>'amount')::BIGINT, -1) AS amount,
    sum(amount) OVER (PARTITION BY who ORDER BY moment) AS balance
FROM log.facts f
JOIN characters ON id = who
WHERE fact IN ('karma_gained', 'karma_spent');
