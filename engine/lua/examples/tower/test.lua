local tests = {}

function tests.dropping_at_once_misses()
    local run = coinop.play()
    run:script("1 drop")
    assert(run:outcome() == "lost" and run:score() == 0)
end

function tests.an_overhang_is_cut_off()
    local run = coinop.play()
    run:arrange(function(state)
        state.moving.centre = { 0, 1 }
    end)
    run:script("1 drop")
    assert(run:state().slabs[2].size[2] == 2)
    assert(run:events()[1].offcut.size[2] == 1)
end

function tests.the_tallest_tower_is_saved()
    local run = coinop.play({ save = { tallest = 3 } })
    run:bot(60 * 300)
    assert(run:score() > 3 and run:saved("tallest") == run:score())
end

return tests
