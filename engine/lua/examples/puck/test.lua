local tests = {}

function tests.each_player_moves_their_own_mallet()
    local run = coinop.play({ players = 2 })
    run:script("20 up 2:down")
    local state = run:state()
    assert(state.world:get(state.mallets[1]).y < -100)
    assert(state.world:get(state.mallets[2]).y > 100)
end

function tests.a_puck_in_the_goal_scores()
    local run = coinop.play({ players = 2 })
    run:arrange(function(state)
        state.world:set(state.puck, { x = 400, y = 70, vx = 600 })
    end)
    run:script("30")
    assert(run:score() == 1)
end

function tests.two_bots_finish_a_match()
    local run = coinop.play({ players = 2 })
    run:bot(60 * 600)
    assert(run:outcome() ~= "playing")
end

return tests
