-- `coinop test` runs each function in this table, with no window.

local tests = {}

function tests.boost_doubles_the_speed()
    local run = coinop.play()
    run:script("10 right")
    local plain = run:state().x
    run:script("10 right boost")
    assert(run:state().x == 3 * plain)
end

function tests.a_rock_costs_a_life()
    local run = coinop.play()
    run:arrange(function(state)
        state.drops = { { x = 0, y = 100, speed = 5, is_rock = true } }
    end)
    run:script("40")
    assert(run:state().lives == 2)
end

function tests.the_bot_can_win()
    local run = coinop.play({ seed = 1 })
    run:bot(60 * 120)
    assert(run:outcome() == "won", "the bot caught only " .. run:score())
end

return tests
