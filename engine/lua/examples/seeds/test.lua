local tests = {}

function tests.play_waits_for_a_gift()
    local run = coinop.play()
    local start = run:state().chick.x
    run:script("20 right")
    assert(run:state().chick.x == start)
    run:send("helmet")
    run:script("20 right")
    assert(run:state().chick.x > start)
end

function tests.a_helmet_survives_one_sting()
    local run = coinop.play()
    run:send("helmet")
    run:script("3000")
    assert(run:outcome() == "lost" and run:state().stings == 2)
end

function tests.the_bot_wins_the_first_level()
    local run = coinop.play()
    run:bot(60 * 120)
    assert(run:outcome() == "won", "the bot ate " .. run:score())
end

return tests
